package io.safca.demo.server;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A lock-ordering bug that catches a set number of requests. The first two take two locks in opposite orders, and the
 * rest pile up behind them. Later requests need neither lock, so they are served if they get a thread.
 */
final class Deadlock {
    private final Lock stock = new ReentrantLock();
    private final Lock ledger = new ReentrantLock();
    private final CountDownLatch bothHeld = new CountDownLatch(2);
    private final AtomicInteger caught = new AtomicInteger();
    private final int victims;

    Deadlock(int victims) {
        this.victims = victims;
    }

    /** Returns at once if the deadlock has all its victims. Otherwise blocks until interrupted. */
    void enter() throws InterruptedException {
        int victim = caught.getAndUpdate(count -> count < victims ? count + 1 : count);
        if (victim == victims) {
            return;
        }
        if (victim >= 2) {
            bothHeld.await();
        }
        if (victim % 2 == 0) {
            lockBoth(stock, ledger);
        } else {
            lockBoth(ledger, stock);
        }
    }

    private void lockBoth(Lock first, Lock second) throws InterruptedException {
        first.lockInterruptibly();
        try {
            bothHeld.countDown();
            bothHeld.await();
            second.lockInterruptibly();
            second.unlock();
        } finally {
            first.unlock();
        }
    }
}
