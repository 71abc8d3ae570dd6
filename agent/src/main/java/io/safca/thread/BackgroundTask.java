package io.safca.thread;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** A background task that runs once at a time, and at least once after every request. */
public final class BackgroundTask implements Runnable {
    private static final AtomicIntegerFieldUpdater<BackgroundTask> REQUESTS =
            AtomicIntegerFieldUpdater.newUpdater(BackgroundTask.class, "requests");

    private final Runnable body;
    private volatile int requests;

    public BackgroundTask(Runnable body) {
        this.body = body;
    }

    /** False if no thread can be had; the next request then tries again. */
    public boolean request() {
        if (REQUESTS.getAndIncrement(this) == 0) {
            try {
                AgentThreads.run(this);
            } catch (RuntimeException | Error e) {
                requests = 0;
                return false;
            }
        }
        return true;
    }

    @Override
    public void run() {
        int seen;
        do {
            seen = requests;
            try {
                body.run();
            } catch (RuntimeException | Error e) {
                // It must not reach the application's handler of uncaught exceptions, and the next request runs again.
            }
        } while (!REQUESTS.compareAndSet(this, seen, 0));
    }
}
