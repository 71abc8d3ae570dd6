package io.safca.console.application;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/**
 * Three ordinary pools. The line {@code compute} overloads {@code images} with computation. The line {@code wait} ends that, gives
 * {@code orders} a burst that needs 20 of its 4 threads, and slows the partner of {@code quotes}, which then needs 24 of its 4.
 */
public final class OverloadedApplication {
    private static volatile String phase = "";

    private OverloadedApplication() {}

    public static void main(String[] args) throws IOException {
        ServerSocket partner = new ServerSocket(0, 500, InetAddress.getLoopbackAddress());
        daemon("partner", () -> accept(partner));
        offer("images", 2, () -> phase.equals("compute") ? 100 : 0, OverloadedApplication::compute);
        offer("orders", 4, () -> phase.equals("wait") ? 100 : 10, () -> sleep(200));
        offer("quotes", 4, () -> 40, () -> quote(partner));
        System.out.println("ready, with a partner at port " + partner.getLocalPort());
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            phase = line;
        }
        System.exit(0);
    }

    /** It makes up for a late turn, as callers that do not wait for each other would. */
    private static void offer(String name, int size, IntSupplier perSecond, Runnable task) {
        AtomicInteger threads = new AtomicInteger();
        var pool = (ThreadPoolExecutor)
                Executors.newFixedThreadPool(size, work -> new Thread(work, name + "-" + threads.incrementAndGet()));
        daemon("callers", () -> {
            for (long due = System.nanoTime(); ; LockSupport.parkNanos(due - System.nanoTime())) {
                int rate = perSecond.getAsInt();
                due += 1_000_000_000L / (rate == 0 ? 100 : rate);
                if (rate > 0) {
                    pool.execute(task);
                }
            }
        });
    }

    private static void compute() {
        long until = System.nanoTime() + MILLISECONDS.toNanos(100);
        while (phase.equals("compute") && System.nanoTime() < until) {
            Thread.onSpinWait();
        }
    }

    private static void quote(ServerSocket partner) {
        try (Socket call = new Socket(partner.getInetAddress(), partner.getLocalPort())) {
            call.getInputStream().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void accept(ServerSocket partner) {
        try {
            while (true) {
                Socket call = partner.accept();
                daemon("answer", () -> answer(call));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void answer(Socket call) {
        try (call) {
            sleep(phase.equals("wait") ? 600 : 20);
            call.getOutputStream().write(1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void sleep(int millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }
}
