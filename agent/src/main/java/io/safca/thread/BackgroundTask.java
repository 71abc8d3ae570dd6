package io.safca.thread;

import java.util.concurrent.atomic.AtomicInteger;

/** A background task that runs once at a time, and at least once after every request. */
public final class BackgroundTask implements Runnable {
    private final Runnable body;
    private final AtomicInteger requests = new AtomicInteger();

    public BackgroundTask(Runnable body) {
        this.body = body;
    }

    /** False if no thread can be had; the next request then tries again. */
    public boolean request() {
        if (requests.getAndIncrement() == 0) {
            try {
                AgentThreads.run(this);
            } catch (RuntimeException | Error e) {
                requests.set(0);
                return false;
            }
        }
        return true;
    }

    @Override
    public void run() {
        int seen;
        do {
            seen = requests.get();
            try {
                body.run();
            } catch (RuntimeException | Error e) {
                // It must not reach the application's handler of uncaught exceptions, and the next request runs again.
            }
        } while (!requests.compareAndSet(seen, 0));
    }
}
