package io.safca.endpoint;

import io.safca.protocol.Nanos;

/**
 * Tells whether an endpoint is slow: for some time, its requests have ended twice as late as calm ones, or most of its running ones have
 * been far older than that. Ages show a hang before any request has ended, and their median is moved by neither a few stuck requests nor
 * many cache hits.
 */
final class Slowness {
    /** Shorter delays are the scheduler's or the collector's, and with no CPU to spare so are far longer ones. */
    private static final long LEAST_AGE = 10 * Nanos.MILLI;

    private static final long LEAST_AGE_WITHOUT_CPU = 250 * Nanos.MILLI;
    private static final int SLOWDOWN = 2;
    private static final long AGE_WITHOUT_HISTORY = 500 * Nanos.MILLI;
    private static final long BEGINS_AFTER = 150 * Nanos.MILLI;
    private static final long ENDS_AFTER = Nanos.SECOND;

    private final CalmRunTime calm;
    private final RecentRunTime recent;
    private volatile boolean slow;

    /** Since when the signs have said otherwise; 0 while they agree. */
    private long contradictedAt;

    private long since;

    Slowness(CalmRunTime calm, RecentRunTime recent) {
        this.recent = recent;
        this.calm = calm;
    }

    boolean isSlow() {
        return slow;
    }

    /** When the signs of its present state began. */
    long since() {
        return since;
    }

    boolean isOverdue(long age) {
        return age > Math.max(LEAST_AGE, calm.isKnown() ? SLOWDOWN * calm.high() : AGE_WITHOUT_HISTORY);
    }

    boolean showsIn(long medianAge, boolean cpuScarce) {
        return medianAge > (cpuScarce ? LEAST_AGE_WITHOUT_CPU : LEAST_AGE)
                && (isOverdue(medianAge) || recent.slowdown() > SLOWDOWN);
    }

    /** Returns whether the state has changed. */
    boolean review(long now, boolean looksSlow) {
        if (looksSlow == slow) {
            contradictedAt = 0;
            return false;
        }
        contradictedAt = contradictedAt == 0 ? now : contradictedAt;
        if (now - contradictedAt < (slow ? ENDS_AFTER : BEGINS_AFTER)) {
            return false;
        }
        since = contradictedAt;
        contradictedAt = 0;
        slow = looksSlow;
        return true;
    }
}
