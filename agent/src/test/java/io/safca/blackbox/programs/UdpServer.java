package io.safca.blackbox.programs;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * A plain server whose receiving thread hands each datagram to a pool of 20, and a client that sends it bursts. For each it prints
 * how many requests failed, the most that ran at once, and how many threads have ever served. The property {@code handler} says
 * what a request does.
 *
 * <p>The first burst keeps its backlog until the input ends. With the property {@code lent}, each keeps it until more requests have
 * run at once than the pool's size.
 */
public final class UdpServer {
    private static final int SIZE = 20;
    private static final int BURST = Integer.getInteger("burst", 1200);
    private static final int RUN_MILLIS = Integer.getInteger("run", 20);
    private static final boolean LENT = Boolean.getBoolean("lent");
    private static final int PARTNERS_LIMIT = Integer.getInteger("limit", SIZE);

    /** Requests that the socket's buffer is sure to hold. */
    private static final Semaphore IN_FLIGHT = new Semaphore(100);

    private static final Semaphore ANSWERED = new Semaphore(0);
    private static final Semaphore PARTNER = new Semaphore(PARTNERS_LIMIT);
    private static final AtomicInteger FAILED = new AtomicInteger();
    private static final AtomicInteger RUNNING = new AtomicInteger();
    private static final AtomicInteger PEAK = new AtomicInteger();
    private static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();
    private static final Random RANDOM = new Random(Long.getLong("seed", 1));

    private UdpServer() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Programs.failOnUncaughtExceptions();
        String handler = System.getProperty("handler");
        Thread input = Programs.readInput();
        ExecutorService pool = Executors.newFixedThreadPool(SIZE, Programs.named("orders"));
        try (DatagramSocket server = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                DatagramSocket client = new DatagramSocket()) {
            client.connect(server.getLocalSocketAddress());
            new Thread(() -> receive(server, pool, handler), "receiver").start();
            for (int i = 0; i < 10; i++) {
                send(client, SIZE / 2, () -> false);
            }
            for (int i = 0; i < Integer.getInteger("bursts", 2); i++) {
                FAILED.set(0);
                PEAK.set(0);
                send(client, BURST, () -> input.isAlive() || (LENT && PEAK.get() <= SIZE));
                System.out.println("failed=" + FAILED + " peak=" + PEAK + " threads=" + THREADS.size());
                while (((ThreadPoolExecutor) pool).getPoolSize() > SIZE
                        || THREADS.stream().anyMatch(UdpServer::isMoving)) {
                    Programs.sleep(10);
                }
            }
        }
        Programs.finish(pool);
    }

    /** A thread that has left the pool cannot serve the next burst until it has parked. */
    private static boolean isMoving(Thread thread) {
        Thread.State state = thread.getState();
        return state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED;
    }

    /** Sends that many at once, and one more for each answer while the burst goes on. */
    private static void send(DatagramSocket client, int requests, BooleanSupplier goesOn)
            throws IOException, InterruptedException {
        for (int i = 0; i < requests; i++) {
            sendOne(client);
        }
        while (goesOn.getAsBoolean()) {
            ANSWERED.acquire();
            sendOne(client);
        }
        ANSWERED.acquire(requests);
    }

    private static void sendOne(DatagramSocket client) throws IOException, InterruptedException {
        IN_FLIGHT.acquire();
        client.send(new DatagramPacket(new byte[1], 1));
    }

    private static void receive(DatagramSocket server, ExecutorService pool, String handler) {
        try {
            for (; ; ) {
                server.receive(new DatagramPacket(new byte[1], 1));
                IN_FLIGHT.release();
                double chance = RANDOM.nextDouble();
                pool.execute(() -> serve(handler, chance));
            }
        } catch (IOException closed) {
            // The program is ending.
        }
    }

    private static void serve(String handler, double chance) {
        THREADS.add(Thread.currentThread());
        PEAK.accumulateAndGet(RUNNING.incrementAndGet(), Math::max);
        try {
            if (!handle(handler, chance)) {
                FAILED.incrementAndGet();
            }
        } catch (IOException | OutOfMemoryError e) {
            FAILED.incrementAndGet();
        } finally {
            RUNNING.decrementAndGet();
            ANSWERED.release();
        }
    }

    private static boolean handle(String handler, double chance) throws IOException {
        switch (handler) {
            case "refused-with-exception" -> {
                if (!callPartner()) {
                    throw new IOException("refused");
                }
            }
            case "refused-in-silence" -> {
                return callPartner();
            }
            case "flaky" -> {
                if (chance < 0.05) {
                    throw new IOException("now and then");
                }
                Programs.sleep(RUN_MILLIS);
            }
            case "cached" -> Programs.sleep(chance < 0.6 ? 0 : RUN_MILLIS);
            case "large" -> Programs.holdEightMegabytes(RUN_MILLIS);
            default -> Programs.sleep(RUN_MILLIS);
        }
        return true;
    }

    private static boolean callPartner() {
        boolean admitted = PARTNER.tryAcquire();
        if (admitted) {
            Programs.sleep(RUN_MILLIS);
            PARTNER.release();
        }
        return admitted;
    }
}
