package io.safca.probe.histogram;

import io.safca.protocol.Nanos;
import org.HdrHistogram.AbstractHistogram;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;

/**
 * The times of the last 15 to 30 seconds, in microseconds, to two significant digits. Every histogram turns its window at
 * the same instants, so any of them merge exactly. Its owner guards it.
 */
public final class RecentHistogram {
    private static final long HALF_WINDOW = 15 * Nanos.SECOND;
    public static final int DIGITS = 2;

    private long half;
    private @Nullable PackedHistogram current;
    private @Nullable PackedHistogram previous;

    public static Histogram empty() {
        return new Histogram(DIGITS);
    }

    /** Changes whenever the windows turn. */
    static long turn(long now) {
        return now / HALF_WINDOW;
    }

    void record(long nanos, int count, long now) {
        age(now);
        if (current == null) {
            current = new PackedHistogram(DIGITS);
        }
        current.recordValueWithCount(Math.max(0, nanos / 1000), count);
    }

    void addTo(AbstractHistogram total, long now) {
        age(now);
        if (current != null) {
            total.add(current);
        }
        if (previous != null) {
            total.add(previous);
        }
    }

    /** Takes over another's times, and leaves it empty. */
    void absorb(RecentHistogram other, long now) {
        age(now);
        other.age(now);
        current = sum(current, other.current);
        previous = sum(previous, other.previous);
        other.current = null;
        other.previous = null;
    }

    private static @Nullable PackedHistogram sum(@Nullable PackedHistogram one, @Nullable PackedHistogram other) {
        if (one != null && other != null) {
            one.add(other);
        }
        return one != null ? one : other;
    }

    void age(long now) {
        if (turn(now) > half) {
            previous = turn(now) == half + 1 ? current : null;
            current = null;
            half = turn(now);
        }
    }
}
