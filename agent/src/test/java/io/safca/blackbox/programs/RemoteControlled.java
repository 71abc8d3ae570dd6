package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.named;
import static io.safca.blackbox.programs.Programs.pass;
import static io.safca.blackbox.programs.Programs.sleep;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.JMException;
import javax.management.ObjectName;

/** An application that does with its pools what a test tells it to, until its input ends. */
public final class RemoteControlled implements RemoteControlledMXBean {
    public static final String NAME = "test:type=RemoteControlled";

    private final Map<String, ThreadPoolExecutor> pools = new ConcurrentHashMap<>();
    private final Map<String, Vault> vaults = new ConcurrentHashMap<>();

    private static final class Vault {
        final CountDownLatch kept = new CountDownLatch(1);
        final CountDownLatch released = new CountDownLatch(1);
        final AtomicInteger visitors = new AtomicInteger();

        synchronized void keep() {
            kept.countDown();
            pass(released);
        }

        void visit() {
            visitors.incrementAndGet();
            synchronized (this) {
                visitors.decrementAndGet();
            }
        }
    }

    public static void main(String[] args) throws IOException, JMException {
        ManagementFactory.getPlatformMBeanServer().registerMBean(new RemoteControlled(), new ObjectName(NAME));
        System.out.println("ready");
        System.in.readAllBytes();
        System.exit(0);
    }

    @Override
    public void open(String name, int size, Style style) {
        BlockingQueue<Runnable> queue = switch (style) {
            case QUEUE_OF_TWO -> new ArrayBlockingQueue<>(2);
            case PRIORITY -> new PriorityBlockingQueue<>(16, Comparator.comparingInt(System::identityHashCode));
            default -> new LinkedBlockingQueue<>();
        };
        ThreadPoolExecutor pool = style == Style.SCHEDULED
                ? new ScheduledThreadPoolExecutor(size, named(name))
                : new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, queue, named(name));
        if (style == Style.CALLER_RUNS) {
            pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        }
        pool.prestartAllCoreThreads();
        for (Thread worker : Thread.getAllStackTraces().keySet()) {
            while (worker.getName().matches(name + "-\\d+")
                    && worker.isAlive()
                    && worker.getState() != Thread.State.WAITING) {
                sleep(1);
            }
        }
        pools.put(name, pool);
    }

    @Override
    public void close(String name) throws InterruptedException {
        ThreadPoolExecutor pool = pools.remove(name);
        pool.getQueue().clear();
        finish(pool);
    }

    @Override
    public void submit(String pool, int tasks, int millis) {
        for (int i = 0; i < tasks; i++) {
            offer(pool, () -> sleep(millis));
        }
    }

    @Override
    public void repeat(String pool, int times) throws InterruptedException {
        int size = pools.get(pool).getCorePoolSize();
        block(pool, size);
        while (blocked(pool) < size) {
            sleep(1);
        }
        Runnable task = () -> {};
        for (int i = 0; i < times; i++) {
            offer(pool, task);
        }
        pools.get(pool).getQueue().clear();
        release(pool);
    }

    @Override
    public void schedule(String pool) {
        var unused = ((ScheduledThreadPoolExecutor) pools.get(pool)).schedule(() -> {}, 1, TimeUnit.DAYS);
    }

    @Override
    public void block(String pool, int tasks) throws InterruptedException {
        Vault vault = vaults.computeIfAbsent(pool, unused -> {
            Vault fresh = new Vault();
            new Thread(fresh::keep, "keeper").start();
            return fresh;
        });
        vault.kept.await();
        for (int i = 0; i < tasks; i++) {
            offer(pool, vault::visit);
        }
    }

    @Override
    public void release(String pool) {
        vaults.remove(pool).released.countDown();
    }

    @Override
    public int blocked(String pool) {
        return vaults.get(pool).visitors.get();
    }

    @Override
    public void churn(int pairs) throws InterruptedException {
        for (int i = 0; i < pairs; i++) {
            ExecutorService one = Executors.newFixedThreadPool(2);
            ExecutorService other = Executors.newFixedThreadPool(2);
            one.execute(() -> {});
            other.execute(() -> {});
            finish(other);
            finish(one);
        }
    }

    private void offer(String pool, Runnable task) {
        try {
            pools.get(pool).execute(task);
        } catch (RejectedExecutionException counted) {
            // The test reads the number from the agent.
        }
    }
}
