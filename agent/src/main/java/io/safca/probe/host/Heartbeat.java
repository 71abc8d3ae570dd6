package io.safca.probe.host;

import io.safca.protocol.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * Compares the control loop with the clock. The loop says when it will next move, so a move that comes late shows that the
 * JVM stood still, and any other thread can tell that a round is overdue. Nothing here allocates.
 */
public final class Heartbeat {
    /** A step of the loop takes far less, so a delay this long is a pause of the JVM. */
    public static final long PAUSE = 20 * Nanos.MILLI;

    /** Longer than a collector's usual worst, and than a round over thousands of pools. */
    private static final long STALL = 5 * Nanos.SECOND;

    private volatile long roundDueAt = Nanos.NEVER;
    private volatile @Nullable Thread loop;

    /** The loop's. */
    private long beatDueAt = Nanos.NEVER;

    private long pausedAt;

    /** The loop has finished a round, and begins the next by {@code due}. A round that fails does not get here. */
    public void roundEnded(long now, long due) {
        beat(now);
        loop = Thread.currentThread();
        beatDueAt = Math.max(now, due);
        roundDueAt = beatDueAt;
    }

    /** The loop calls this between its steps. Returns whether the JVM has stood still since the call before. */
    public boolean beat(long now) {
        boolean late = now - beatDueAt > PAUSE;
        beatDueAt = now;
        if (late) {
            paused(now);
        }
        return late;
    }

    /** The loop has learnt of a pause by other means. */
    public void paused(long now) {
        pausedAt = now;
    }

    /** When the latest pause was noticed; 0 before the first. */
    public long pausedAt() {
        return pausedAt;
    }

    /** How long the loop has been stalled; 0 if it is not, which it never is to itself. */
    public long stalledFor(long now) {
        long overdue = now - roundDueAt;
        return overdue < STALL || Thread.currentThread().equals(loop) ? 0 : overdue;
    }
}
