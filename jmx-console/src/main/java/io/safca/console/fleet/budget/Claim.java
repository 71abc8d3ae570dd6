package io.safca.console.fleet.budget;

/**
 * What one pool makes of its budget, as its node answers each renewal.
 *
 * @param least the fewest threads that a lease can hold it to
 * @param turnUsed the latest turn whose cycle has ended
 * @param watchedBecause why no lease can limit it; empty if one can
 */
public record Claim(
        String pool,
        int least,
        int ceiling,
        int busy,
        int queued,
        long completed,
        long rejected,
        boolean wantsTurn,
        long turnUsed,
        String watchedBecause) {}
