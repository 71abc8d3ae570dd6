package io.safca.probe.histogram;

import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecentHistogramTest {
    private final RecentHistogram recent = new RecentHistogram();

    @ParameterizedTest
    @CsvSource({"0, 29999, 1", "0, 30000, 0", "14999, 29999, 1", "14999, 30000, 0", "15000, 44999, 1", "0, 3600000, 0"})
    void aTimeIsKeptFor15To30Seconds(long recordedAtMillis, long readAtMillis, long count) {
        recent.record(MILLI, 1, recordedAtMillis * MILLI);

        assertThat(read(recent, readAtMillis * MILLI).getTotalCount()).isEqualTo(count);
    }

    @ParameterizedTest
    @ValueSource(longs = {1000, 1_234_567, 98_765_432_100L, 400L * 24 * 3600 * SECOND})
    void anyTimeIsKeptToOnePercent(long nanos) {
        recent.record(nanos, 1, 0);

        assertThat(read(recent, 0).getMaxValue()).isCloseTo(nanos / 1000, withinPercentage(1));
    }

    @Test
    void encodingLosesNothingAndKeepsEachTimesAge() {
        RecentHistogram plain = new RecentHistogram();
        Random random = new Random(1);
        for (long now = 0; now < 100 * SECOND; now += 4 * SECOND) {
            long nanos = random.nextLong(100 * SECOND);
            if (now < 60 * SECOND) {
                plain.record(nanos, 1, now);
                recent.record(nanos, 1, now);
            }
            recent.encode();

            assertThat(read(recent, now)).isEqualTo(read(plain, now));
        }
    }

    @Test
    void aNegativeTimeCountsAsNone() {
        recent.record(-MILLI, 1, 0);

        assertThat(read(recent, 0).getCountAtValue(0)).isEqualTo(1);
    }

    @Test
    void aSampledTimeWeighsAsTheTasksThatItStandsFor() {
        recent.record(0, 512, 0);
        recent.record(SECOND, 1, 0);

        assertThat(read(recent, 0).getValueAtPercentile(99)).isZero();
    }

    @Test
    void absorbingLosesNothingAndKeepsEachTimesAge() {
        RecentHistogram other = new RecentHistogram();
        RecentHistogram whole = new RecentHistogram();
        Random random = new Random(1);
        for (long now = 0; now < 29 * SECOND; now += 10 * MILLI) {
            boolean slow = random.nextBoolean();
            long nanos = random.nextLong(slow ? 100 * SECOND : MILLI);
            (slow ? other : recent).record(nanos, 1, now);
            whole.record(nanos, 1, now);
        }
        recent.absorb(other, 29 * SECOND);

        assertThat(read(recent, 29 * SECOND)).isEqualTo(read(whole, 29 * SECOND));
        assertThat(read(recent, 31 * SECOND)).isEqualTo(read(whole, 31 * SECOND));
        assertThat(read(recent, 31 * SECOND).getTotalCount()).isEqualTo(1400);
    }

    private static Histogram read(RecentHistogram histogram, long now) {
        Histogram total = RecentHistogram.empty();
        histogram.addTo(total, now);
        return total;
    }
}
