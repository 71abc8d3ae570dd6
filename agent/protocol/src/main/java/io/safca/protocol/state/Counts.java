package io.safca.protocol.state;

/**
 * Exact totals, or the difference between two of them.
 *
 * @param submitted every task handed to the pool, rejected ones too
 * @param completed tasks that ended, normally or not
 */
public record Counts(long submitted, long completed, long rejected, long threadsCreated) {
    public static final Counts NONE = new Counts(0, 0, 0, 0);

    public Counts plus(Counts other) {
        return new Counts(
                submitted + other.submitted,
                completed + other.completed,
                rejected + other.rejected,
                threadsCreated + other.threadsCreated);
    }

    public Counts minus(Counts other) {
        return new Counts(
                submitted - other.submitted,
                completed - other.completed,
                rejected - other.rejected,
                threadsCreated - other.threadsCreated);
    }
}
