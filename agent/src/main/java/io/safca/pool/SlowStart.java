package io.safca.pool;

import io.safca.model.Nanos;

/**
 * Lets a loan grow only as tasks succeed, as TCP does with its window. A task that succeeds beside n borrowed threads allows
 * 2n and a few more. Threads are also lent at a pace, so that a refusal is heard before many more callers are on their way.
 * The {@link FailureGuard}'s monitor guards the writes.
 */
final class SlowStart {
    private static final long SHORTEST_GAP = Nanos.MILLI;
    private static final long LONGEST_GAP = 5 * Nanos.MILLI;

    /** This many loans need not wait for each other. */
    private static final int CLUMP = 3;

    /** What a loan has proved is believed for this long, since requests and partners change. */
    private static final long MEMORY = 600 * Nanos.SECOND;

    private volatile int allowed;
    private volatile long nextLoanAt;
    private long provenAt;

    /** Small enough to cost a burst few failures if all of it is refused. */
    static int firstLoan(int size) {
        return 2 + size / 50;
    }

    int allowed() {
        return allowed;
    }

    void restart(int loan) {
        allowed = loan;
    }

    void allow(int loan, long now) {
        allowed = Math.max(allowed, loan);
        provenAt = now;
    }

    void succeeded(int loan, int size, long now) {
        allow(2 * loan + firstLoan(size), now);
    }

    boolean isStale(long now) {
        return now - provenAt > MEMORY;
    }

    /** The pace that triples a pool in one run time, within what a refusal takes to arrive. */
    static long gap(double usualRun, int size) {
        return Math.max(SHORTEST_GAP, Math.min(LONGEST_GAP, (long) (usualRun / (2.0 * size))));
    }

    long delay(long now) {
        return nextLoanAt - now;
    }

    void lent(long now, long gap) {
        nextLoanAt = Math.max(Math.min(nextLoanAt, now), now - CLUMP * gap) + gap;
    }
}
