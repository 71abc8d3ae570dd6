package io.safca.console.application;

import java.io.IOException;
import java.util.concurrent.Semaphore;

/** Blocks its stderr for good. As it shuts down, it says so, and then drains until it is killed. */
public final class DrainingApplication {
    private DrainingApplication() {}

    public static void main(String[] args) throws IOException {
        Thread blocker = new Thread(() -> {
            synchronized (System.err) {
                new Semaphore(0).acquireUninterruptibly();
            }
        });
        blocker.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            System.out.println("draining");
            new Semaphore(0).acquireUninterruptibly();
        }));
        CrowdedApplication.main(args);
    }
}
