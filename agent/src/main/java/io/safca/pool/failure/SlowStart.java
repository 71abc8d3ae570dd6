package io.safca.pool.failure;

import io.safca.protocol.Nanos;

/**
 * Lets a loan grow only as tasks succeed, as TCP does with its window. A task that succeeds beside n borrowed threads allows
 * 1.5 n and a few more. That shrinks again with the demand, since the next burst may be of other requests. Threads are also lent at a pace, so that a refusal is heard before many more callers are on their way.
 * The {@link FailureGuard}'s monitor guards the writes.
 */
final class SlowStart {
    private static final long SHORTEST_GAP = Nanos.MILLI;
    private static final long LONGEST_GAP = 5 * Nanos.MILLI;

    /** The first few threads come further apart, since a limit is most often the pool's own size. */
    private static final long LONGEST_FIRST_GAP = 15 * Nanos.MILLI;

    private static final int FIRST_FEW = 4;

    private volatile int allowed;
    private volatile long nextLoanAt;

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

    void allow(int loan) {
        allowed = Math.max(allowed, loan);
    }

    void succeeded(int loan, int size) {
        allow(step(loan, size));
    }

    /** No task waits, and that many threads on loan are busy. */
    void demandIs(int loan, int size) {
        allowed = Math.min(allowed, step(loan, size));
    }

    private static int step(int loan, int size) {
        return loan + loan / 2 + firstLoan(size);
    }

    /** For a loan that is nearing the level at which tasks failed before. */
    void succeededNearFailure(int loan) {
        allow(loan + 1 + loan / 16);
    }

    /** The pace that triples a pool in one run time, and a slower one while the loan is small. */
    static long gap(long usualRun, int size, int loan) {
        double steady = Math.max(SHORTEST_GAP, Math.min(LONGEST_GAP, usualRun / (2.0 * size)));
        double first = Math.min(LONGEST_FIRST_GAP, usualRun / 8.0) * FIRST_FEW / Math.max(FIRST_FEW, loan);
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
