package io.safca.samples;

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
        var auditor = new Thread(this::audit, "auditor");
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

    private void audit() {
        lock.lock();
        try {
            held.release();
            released.acquireUninterruptibly();
        } finally {
            lock.unlock();
        }
    }
}
