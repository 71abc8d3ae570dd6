package io.safca.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.Pool;
import io.safca.probe.PoolProbe;
import io.safca.probe.histogram.Latency;
import io.safca.protocol.state.Kind;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class ShrunkCycleTest extends LoopFixture {
    ShrunkCycleTest() {
        super("include=*");
    }

    @Test
    void aPoolKeepsItsCountsAndTimesAndIsMeasuredAgainAsItWakes() {
        Pool pool = pools.open("orders", Kind.ORDINARY);
        Cycle cycle = new Cycle(pool, parts);
        pools.complete(pool, 10, 40);
        assertThat(cycle.run(0)).isTrue();
        PoolProbe probe = Objects.requireNonNull(catalog.get("orders"));

        cycle.shrink();
        pools.complete(pool, 5, 700);
        assertThat(cycle.run(0)).isTrue();
        cycle.shrink();

        assertThat(pool.takeFault()).isNull();
        assertThat(probe.counts().completed()).isEqualTo(15);
        assertThat(probe.buckets(Latency.WAIT).counts())
                .filteredOn(count -> count > 0)
                .containsExactly(10L, 5L);
    }

    @Test
    void aTaskThatEndsJustBeforeTheShrinkingIsNotLost() {
        Pool pool = pools.open("orders", Kind.ORDINARY);
        pools.complete(pool, 1, 40);

        pool.meter().releaseRings(() -> false);

        assertThat(pool.meter().drain()).hasSize(1);
    }
}
