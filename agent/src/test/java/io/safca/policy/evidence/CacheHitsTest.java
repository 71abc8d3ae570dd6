package io.safca.policy.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Counts;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CacheHitsTest {
    private static final long HIT = Nanos.MILLI / 10;
    private static final long MISS = 100 * Nanos.MILLI;

    private final CacheHits hits = new CacheHits();

    /** The last of twenty samples, each of 100 tasks. */
    private Sample afterSeeing(IntToLongFunction runTime) {
        Sample sample = new Sample(
                Nanos.SECOND,
                Nanos.SECOND,
                false,
                new Counts(100, 100, 0, 0),
                new Sample.Workers(20, 160, 20, 0),
                new Sample.Queue(0, 100, 0),
                List.of(),
                IntStream.range(0, 100)
                        .mapToObj(task -> new Sample.Finished(Nanos.SECOND, 0, runTime.applyAsLong(task), false))
                        .toList(),
                Sample.Cpu.UNKNOWN);
        return IntStream.range(0, 20)
                .mapToObj(unused -> hits.without(sample))
                .toList()
                .get(19);
    }

    @Test
    void hitsAreNeitherArrivalsNorCompletions() {
        Sample misses = afterSeeing(task -> task % 5 == 0 ? MISS : HIT);

        assertThat(misses.finished()).hasSize(20).allMatch(task -> task.ran() == MISS);
        assertThat(misses.counts().completed()).isEqualTo(20);
        assertThat(misses.counts().submitted()).isBetween(19L, 21L);
    }

    @Test
    void aFewQuickTasksStay() {
        assertThat(afterSeeing(task -> task % 10 == 0 ? HIT : MISS).finished()).hasSize(100);
    }

    @Test
    void soDoesAWorkloadThatHasBecomeQuick() {
        var unused = afterSeeing(task -> MISS);

        assertThat(afterSeeing(task -> HIT).finished()).hasSize(100);
    }
}
