package io.safca.model;

/**
 * One pool's part of a fleet's budget. It only limits the pool, and when it expires the pool manages itself again.
 *
 * @param threads the most workers that run tasks at once, stuck ones apart
 * @param turn the number of the pool's turn to explore under {@code tcc}; 0 while it is another's
 * @param until the instant at which it expires
 */
public record Lease(int threads, long turn, long until) {
    /** What two budgets together allow. Either's turn counts, or each would wait for the other's. */
    public Lease and(Lease other) {
        return new Lease(Math.min(threads, other.threads), Math.max(turn, other.turn), Math.min(until, other.until));
    }

    /**
     * Where a pool is with its turns.
     *
     * @param wanted whether it explores, or would if it had a turn
     * @param used the latest turn whose cycle has ended
     */
    public record Exploring(boolean wanted, long used) {
        public static final Exploring NOT = new Exploring(false, 0);
    }
}
