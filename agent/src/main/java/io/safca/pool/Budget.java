package io.safca.pool;

import java.util.concurrent.atomic.AtomicInteger;

/** The JVM's count of borrowed threads, which every loan draws on. */
public final class Budget {
    private final int configured;
    private final AtomicInteger drawn = new AtomicInteger();
    private volatile int limit;
    private volatile String limitedBy;

    public Budget(int configured) {
        this.configured = configured;
        this.limit = configured;
        this.limitedBy = ownLimit();
    }

    public int configured() {
        return configured;
    }

    public int drawn() {
        return drawn.get();
    }

    /** Lowers the limit while the machine is short of something. Loans that are out stay out. */
    public void restrict(int threads, String cause) {
        limitedBy = threads < configured ? cause : ownLimit();
        limit = Math.min(configured, threads);
    }

    String limitedBy() {
        return limitedBy;
    }

    boolean available() {
        return drawn.get() < limit;
    }

    boolean draw() {
        return Counters.incrementBelow(drawn, limit);
    }

    void repay() {
        drawn.decrementAndGet();
    }

    private String ownLimit() {
        return "the JVM's budget of " + configured + " borrowed threads";
    }
}
