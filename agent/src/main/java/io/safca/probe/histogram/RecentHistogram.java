package io.safca.probe.histogram;

import io.safca.protocol.Nanos;
import java.nio.ByteBuffer;
import java.util.Arrays;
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

    /** The same two, while they are {@linkplain #encode encoded}. */
    private byte @Nullable [] encodedCurrent;

    private byte @Nullable [] encodedPrevious;

    public static Histogram empty() {
        return new Histogram(DIGITS);
    }

    /** Changes whenever the windows turn. */
    static long turn(long now) {
        return now / HALF_WINDOW;
    }

    void record(long nanos, int count, long now) {
        age(now);
        decode();
        if (current == null) {
            current = new PackedHistogram(DIGITS);
        }
        current.recordValueWithCount(Math.max(0, nanos / 1000), count);
    }

    void addTo(AbstractHistogram total, long now) {
        age(now);
        add(total, current, encodedCurrent);
        add(total, previous, encodedPrevious);
    }

    private static void add(AbstractHistogram total, @Nullable PackedHistogram live, byte @Nullable [] encoded) {
        if (live != null) {
            total.add(live);
        } else if (encoded != null) {
            total.add(Histogram.decodeFromByteBuffer(ByteBuffer.wrap(encoded), 0));
        }
    }

    /** Keeps the same times in a tenth of the memory, until the next one comes. */
    void encode() {
        encodedCurrent = current == null ? encodedCurrent : encoded(current);
        encodedPrevious = previous == null ? encodedPrevious : encoded(previous);
        current = null;
        previous = null;
    }

    private static byte[] encoded(PackedHistogram times) {
        ByteBuffer buffer = ByteBuffer.allocate(times.getNeededByteBufferCapacity());
        int length = times.encodeIntoByteBuffer(buffer);
        return Arrays.copyOf(buffer.array(), length);
    }

    private void decode() {
        current = encodedCurrent == null ? current : decoded(encodedCurrent);
        previous = encodedPrevious == null ? previous : decoded(encodedPrevious);
        encodedCurrent = null;
        encodedPrevious = null;
    }

    private static PackedHistogram decoded(byte[] encoded) {
        PackedHistogram times = new PackedHistogram(DIGITS);
        add(times, null, encoded);
        return times;
    }

    /** Takes over another's times, and leaves it empty. */
    void absorb(RecentHistogram other, long now) {
        age(now);
        other.age(now);
        decode();
        other.decode();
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

    boolean isEmpty() {
        return current == null && previous == null && encodedCurrent == null && encodedPrevious == null;
    }

    void age(long now) {
        if (turn(now) > half) {
            previous = turn(now) == half + 1 ? current : null;
            encodedPrevious = turn(now) == half + 1 ? encodedCurrent : null;
            current = null;
            encodedCurrent = null;
            half = turn(now);
        }
    }
}
