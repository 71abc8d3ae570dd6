package io.safca.pool.limit;

import io.safca.thread.BoundedCounters;
import java.util.concurrent.atomic.AtomicInteger;

/** The JVM's count of borrowed platform threads. Virtual ones draw nothing, but stop too when none may be lent. */
public final class Budget {
    private final AtomicInteger drawn = new AtomicInteger();
    private final AtomicInteger loans = new AtomicInteger();
    private volatile int configured;

    /** What the machine allows, and why that is so few. */
    private volatile int possible = Integer.MAX_VALUE;

    private volatile String shortage = "";

    public Budget(int configured) {
        this.configured = configured;
    }

    /** Loans that are out stay out. */
    public void configure(int threads) {
        configured = threads;
    }

    public int configured() {
        return configured;
    }

    public int drawn() {
        return drawn.get();
    }

    /** Whether any pool has a borrowed thread, platform or virtual. */
    public boolean anyLoan() {
        return loans.get() > 0;
    }

    /** Lowers the limit while the machine is short of something. Loans that are out stay out. */
    public void restrict(int threads, String cause) {
        shortage = cause;
        possible = threads;
    }

    public String limitedBy() {
        return possible < configured ? shortage : "the JVM's budget of " + configured + " borrowed threads";
    }

    public boolean available(boolean virtual) {
        return (virtual ? 0 : drawn.get()) < limit();
    }

    public boolean draw(boolean virtual) {
        boolean granted = virtual ? limit() > 0 : BoundedCounters.incrementBelow(drawn, limit());
        if (granted) {
            loans.incrementAndGet();
        }
        return granted;
    }

    public void repay(boolean virtual) {
        loans.decrementAndGet();
        if (!virtual) {
            drawn.decrementAndGet();
        }
    }

    private int limit() {
        return Math.min(configured, possible);
    }
}
