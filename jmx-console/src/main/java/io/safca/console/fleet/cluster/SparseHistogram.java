package io.safca.console.fleet.cluster;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** One node's histogram of microseconds, as only the buckets that hold something: that is smaller, and faster to merge. */
final class SparseHistogram {
    static final SparseHistogram NONE = new SparseHistogram(new long[0]);

    /** The agent's precision. At any other, a merge would move times between buckets. */
    private static final int DIGITS = 2;

    /** A value, then its count. */
    private final long[] pairs;

    private SparseHistogram(long[] pairs) {
        this.pairs = pairs;
    }

    /** Made large enough at once, since growing costs a histogram an exception and a copy. */
    static Histogram merge(List<SparseHistogram> parts) {
        long largest = parts.stream().mapToLong(SparseHistogram::largest).reduce(2, Math::max);
        Histogram total = new Histogram(largest, DIGITS);
        for (SparseHistogram part : parts) {
            for (int i = 0; i < part.pairs.length; i += 2) {
                total.recordValueWithCount(part.pairs[i], part.pairs[i + 1]);
            }
        }
        return total;
    }

    static SparseHistogram decode(String base64) {
        Histogram histogram;
        try {
            histogram = Histogram.decodeFromCompressedByteBuffer(
                    ByteBuffer.wrap(Base64.getDecoder().decode(base64)), 0);
        } catch (DataFormatException | RuntimeException e) {
            throw new IllegalArgumentException("a histogram is damaged", e);
        }
        return new SparseHistogram(pairsOf(histogram));
    }

    /** Not by its iterator, which works out totals and percentiles at every bucket, and took most of a refresh. */
    private static long[] pairsOf(Histogram histogram) {
        LongStream.Builder pairs = LongStream.builder();
        long value = 0;
        for (long left = histogram.getTotalCount(); left > 0; value += histogram.sizeOfEquivalentValueRange(value)) {
            long count = histogram.getCountAtValue(value);
            if (count > 0) {
                pairs.add(value).add(count);
                left -= count;
            }
        }
        return pairs.build().toArray();
    }

    private long largest() {
        return pairs.length == 0 ? 0 : pairs[pairs.length - 2];
    }
}
