package io.safca.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Has the calm pools {@code orders} and {@code mail}, and as many idle ones as the property {@code idle} says. The input
 * {@code flood} sends {@code mail} far more than it carries until {@code calm}, and {@code hang} blocks the workers of
 * {@code orders} for good.
 */
public final class StagedPools {
    private static volatile int mailsPerTick = 1;

    private StagedPools() {}

    public static void main(String[] args) throws Exception {
        List<ExecutorService> idle = new ArrayList<>();
        while (idle.size() < Integer.getInteger("idle", 0)) {
            ThreadPoolExecutor pool = pool("idle", 1);
            pool.setKeepAliveTime(10, MILLISECONDS);
            pool.allowCoreThreadTimeOut(true);
            pool.submit(() -> {}).get();
            idle.add(pool);
        }
        ExecutorService orders = pool("orders", 1000);
        ExecutorService mail = pool("mail", 4);
        new Thread(() -> send(orders, mail)).start();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            mailsPerTick = line.equals("flood") ? 40 : line.equals("calm") ? 1 : mailsPerTick;
            for (int i = 0; line.equals("hang") && i < 2; i++) {
                orders.execute(() -> pause(Integer.MAX_VALUE));
            }
        }
        System.exit(0);
    }

    private static void send(ExecutorService orders, ExecutorService mail) {
        for (; ; ) {
            orders.execute(() -> pause(5));
            for (int i = mailsPerTick; i > 0; i--) {
                mail.execute(() -> pause(40));
            }
            pause(100);
        }
    }

    private static ThreadPoolExecutor pool(String name, int capacity) {
        AtomicInteger threads = new AtomicInteger();
        return new ThreadPoolExecutor(
                2,
                2,
                0,
                MILLISECONDS,
                new ArrayBlockingQueue<>(capacity),
                task -> new Thread(task, name + "-" + threads.incrementAndGet()),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    private static void pause(long millis) {
        LockSupport.parkNanos(MILLISECONDS.toNanos(millis));
    }
}
