package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.named;
import static io.safca.blackbox.programs.Programs.require;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Brings pools with no history to standstills that a bare JVM never leaves, and prints a word as each one ends. */
public final class HungPools {
    private HungPools() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        // It stalls first, so it has been stalled for as long as it takes the agent to step in elsewhere.
        StalledSerialPool serial = new StalledSerialPool();
        workersAwaitTheirOwnTasks();
        System.out.println("nested");
        workersReadFromSilentPeers();
        System.out.println("sockets");
        serial.requireIntact();
    }

    private static void workersAwaitTheirOwnTasks() throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(2, named("pages"));
        CountDownLatch bothWorkers = new CountDownLatch(2);
        Callable<String> page = () -> {
            bothWorkers.countDown();
            bothWorkers.await();
            return "<" + pool.submit(() -> "fragment").get() + ">";
        };
        Future<String> one = pool.submit(page);
        Future<String> other = pool.submit(page);
        require((one.get() + other.get()).equals("<fragment><fragment>"), "a page is wrong");
        finish(pool);
    }

    private static void workersReadFromSilentPeers() throws IOException, InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(2, named("calls"));
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket near = new Socket(listener.getInetAddress(), listener.getLocalPort());
                Socket far = listener.accept()) {
            Future<Integer> atNear = pool.submit(() -> near.getInputStream().read());
            Future<Integer> atFar = pool.submit(() -> far.getInputStream().read());
            pool.submit(() -> {}).get();
            far.getOutputStream().write('n');
            near.getOutputStream().write('f');
            require(atNear.get() == 'n' && atFar.get() == 'f', "a read was disturbed");
        }
        finish(pool);
    }
}
