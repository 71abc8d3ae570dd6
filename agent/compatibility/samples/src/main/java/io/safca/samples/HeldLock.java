package io.safca.samples;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A lock that a background job can keep for as long as it is told to. */
final class HeldLock {
    private final Lock lock = new ReentrantLock();
    private final Semaphore held = new Semaphore(0);
    private final Semaphore released = new Semaphore(0);

    /** Returns once the thread {@code auditor} has the lock. */
    void hold() throws InterruptedException {
        holdUntil(released::acquireUninterruptibly);
    }

    /** The same, until a line break on the standard input. That reaches a server which has no thread left for a request. */
    void holdUntilInput() throws InterruptedException {
        holdUntil(() -> {
            try {
                var unused = System.in.read();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void holdUntil(Runnable awaitRelease) throws InterruptedException {
        var auditor = new Thread(() -> audit(awaitRelease), "auditor");
        auditor.setDaemon(true);
        auditor.start();
        held.acquire();
    }

    void release() {
        released.release();
    }

    /** Says that it waits, since a hung server cannot be asked. */
    void post() {
        System.out.println("waiting for the ledger");
        lock.lock();
        try {
            System.out.println("posted to the ledger");
        } finally {
            lock.unlock();
        }
    }

    private void audit(Runnable awaitRelease) {
        lock.lock();
        try {
            held.release();
            awaitRelease.run();
        } finally {
            lock.unlock();
        }
    }
}
