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

    /** A burst may be of other requests than the one that proved a loan, so its first few threads come this far apart at most. */
    private static final long LONGEST_FIRST_GAP = 15 * Nanos.MILLI;

    private static final int FIRST_FEW = 4;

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

    /** The pace that triples a pool in one run time, and a slower one while the loan is small. */
    static long gap(double usualRun, int size, int loan) {
        double steady = Math.max(SHORTEST_GAP, Math.min(LONGEST_GAP, usualRun / (2.0 * size)));
        double first = Math.min(LONGEST_FIRST_GAP, usualRun / 8) * FIRST_FEW / Math.max(FIRST_FEW, loan);
        return (long) Math.max(steady, first);
    }

    long delay(long now) {
        return nextLoanAt - now;
    }

    /** After a rest, two loans need not wait for each other. */
    void lent(long now, long gap) {
        nextLoanAt = Math.max(Math.min(nextLoanAt, now), now - gap) + gap;
    }
}
