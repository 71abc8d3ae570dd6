package io.safca.endpoint;

import io.safca.protocol.Nanos;
import java.util.Arrays;

/**
 * How long an endpoint's requests take when nothing is wrong. It learns from batches, by rank, so that neither the slow first requests
 * after a start nor a few stuck ones move it. It falls at once, but follows
 * anything else over many seconds, so that an overload which builds up does not become the norm. While a slow endpoint presses on its
 * limit, it does not rise at all.
 */
final class CalmRunTime {
    private static final int BATCH = 32;

    /** Until its first batch is whole, it makes do with this many requests. */
    private static final int FEWEST = 4;

    /** A request is a cache hit if it takes less than this share of a long one, and says nothing of the endpoint's dependencies. */
    private static final int HIT_IS_SHORTER_BY = 8;

    private static final int OUTLIER_IS_LONGER_BY = 4;

    private static final double MEMORY = 30.0 * Nanos.SECOND;
    private static final double HEAVIEST_BATCH = 0.25;

    private final long[] batch = new long[BATCH];
    private int count;
    private boolean underPressure;
    private int batches;
    private long batchEndedAt;
    private boolean wasFarQuicker;
    private double high;
    private double mean;
    private long shortestOfFirstBatch;

    void add(long ran, boolean pressure, long now) {
        if (pressure && batches == 0 && isKnown() && ran > 2 * high) {
            return;
        }
        batch[count++] = Math.max(1, ran);
        underPressure |= pressure;
        if (count < (batches > 0 ? BATCH : FEWEST)) {
            return;
        }
        Arrays.sort(batch, 0, count);
        long batchHigh = batch[count - 1 - Math.max(1, count / 10)];
        boolean farQuicker = batchHigh < high / 2;
        batches = farQuicker && (wasFarQuicker || batches == 1) ? 0 : batches; // A first batch may be all warm-up.
        if (batches == 0) {
            high = (double) batchHigh;
            mean = meanNear(batchHigh);
            shortestOfFirstBatch = batch[0];
        } else if (!underPressure || batchHigh < high) {
            double byTime = Math.min(HEAVIEST_BATCH, (now - batchEndedAt) / MEMORY);
            // The first batches count alike, unless an overload brings them in quick succession.
            double weight = batchHigh > 2 * high ? byTime : Math.max(1.0 / (batches + 1), byTime);
            high += weight * (Math.min((double) batchHigh, 2 * high) - high);
            mean += weight * (Math.min(meanNear(batchHigh), 2 * mean) - mean);
        }
        if (count == BATCH) {
            wasFarQuicker = farQuicker && batches > 0;
            batches = Math.min(Integer.MAX_VALUE - 2, batches + 1);
            batchEndedAt = now;
            count = 0;
            underPressure = false;
        }
    }

    /** Leaves out the hits, and cuts the outliers. */
    private double meanNear(long batchHigh) {
        double sum = 0;
        int counted = 0;
        for (int i = 0; i < count; i++) {
            if (batch[i] * HIT_IS_SHORTER_BY >= batchHigh) {
                sum += Math.min(batch[i], OUTLIER_IS_LONGER_BY * batchHigh);
                counted++;
            }
        }
        return sum / counted;
    }

    boolean isKnown() {
        return high > 0;
    }

    /** About the 90th percentile. */
    long high() {
        return (long) high;
    }

    /** Of the requests that are no hits. */
    double mean() {
        return mean;
    }

    /** What a usual request is known to take. A first batch may be mostly warm-up, so until a second has confirmed it, that is its shortest. */
    double atLeast() {
        return batches > 1 ? mean : (double) shortestOfFirstBatch;
    }

    long outlier() {
        return (long) (OUTLIER_IS_LONGER_BY * high);
    }

    boolean isHit(long ran) {
        return ran * HIT_IS_SHORTER_BY < high;
    }
}
