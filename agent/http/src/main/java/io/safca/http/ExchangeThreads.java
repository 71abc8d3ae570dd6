package io.safca.http;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;

/**
 * Gives each HTTP exchange a thread, and takes it back from a slow client.
 *
 * <p>The JDK's server reads a request with blocking calls, and its time limits are system properties, which are the
 * application's. Interrupting a thread that is blocked on a channel closes the connection, so that is done instead:
 * when a client has used up its time, or when every thread is taken and it has been the slowest. A fixed pool would let
 * a few slow clients lock the operator out, and the agent would adopt it.
 */
final class ExchangeThreads implements Executor, AutoCloseable {
    static final int MAX_THREADS = 64;

    /** A peer is no guest in an application, and a dead peer's nodes all come to it at once. */
    static final int MAX_THREADS_OF_PEER = 1024;

    private final Duration patience;
    private final int most;
    private final Timer deadlines = new Timer("safca-http-deadlines", true);

    /**
     * The threads that wait on a client, longest first, with their deadlines. Only these are interrupted, and each
     * leaves as it is. A thread that calls an MBean is counted in {@link #working} instead. Both are guarded by this.
     */
    private final Map<Thread, TimerTask> waiting = new LinkedHashMap<>();

    private int working;

    ExchangeThreads(Duration patience, int most) {
        this.most = most;
        this.patience = patience;
    }

    @Override
    public synchronized void execute(Runnable exchange) {
        if (waiting.size() + working >= most) {
            drop(waiting.keySet().stream().findFirst().orElseThrow(RejectedExecutionException::new));
        }
        Thread thread = new Thread(null, () -> run(exchange), "safca-http", 0, false);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, error) -> {}); // The application's may end the JVM.
        thread.setContextClassLoader(ExchangeThreads.class.getClassLoader());
        thread.start();
        startWaiting(thread);
    }

    /** Runs the part of an exchange that does not depend on the client, safe from interruption. */
    <T> T uninterrupted(Supplier<T> work) throws InterruptedIOException {
        synchronized (this) {
            detach();
            working++;
        }
        try {
            return work.get();
        } finally {
            synchronized (this) {
                working--;
                startWaiting(Thread.currentThread());
            }
        }
    }

    /** Takes the calling thread out of the count and of the time limit, for an exchange that is to last and keeps its own time. */
    void detach() throws InterruptedIOException {
        if (!stopWaiting(Thread.currentThread())) {
            throw new InterruptedIOException("the client was too slow");
        }
    }

    @Override
    public void close() {
        deadlines.cancel();
    }

    private void run(Runnable exchange) {
        try {
            exchange.run();
        } finally {
            stopWaiting(Thread.currentThread());
        }
    }

    private synchronized void startWaiting(Thread thread) {
        TimerTask deadline = new TimerTask() {
            @Override
            public void run() {
                drop(thread);
            }
        };
        waiting.put(thread, deadline);
        deadlines.schedule(deadline, patience.toMillis());
    }

    private synchronized boolean stopWaiting(Thread thread) {
        TimerTask deadline = waiting.remove(thread);
        if (deadline == null) {
            return false;
        }
        deadline.cancel();
        deadlines.purge();
        return true;
    }

    private synchronized void drop(Thread thread) {
        if (stopWaiting(thread)) {
            thread.interrupt();
        }
    }
}
