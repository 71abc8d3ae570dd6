package io.safca.probe;

import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.IdlePools;
import io.safca.probe.histogram.Buckets;
import io.safca.probe.histogram.Latency;
import io.safca.protocol.state.Snapshot;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PoolCatalogTest {
    private final PoolCatalog catalog = new PoolCatalog();
    private final IdlePools pools = new IdlePools(pool -> {});

    @Test
    void theNextPoolOfANameCarriesOnItsCountsWithNoChangeToTheList() {
        AtomicInteger changes = new AtomicInteger();
        catalog.onChange(changes::incrementAndGet);
        for (int i = 0; i < 10; i++) {
            end(open("batch", 3), 0);
        }

        assertThat(catalog.get("batch").counts().rejected()).isEqualTo(30);
        assertThat(catalog.jvm().total(probe -> probe).counts().rejected()).isEqualTo(30);
        assertThat(catalog.jvm().pools()).hasSize(1);
        assertThat(changes).hasValue(1);
    }

    @Test
    void itCarriesOnItsBucketsToo() {
        for (long waited : List.of(10L, 11L, 70_000L)) {
            PoolProbe probe = open("batch", 0);
            pools.complete(probe.pool(), 2, waited);
            end(probe, 0);
        }
        Buckets buckets = catalog.get("batch").buckets(Latency.WAIT);

        assertThat(Stream.of(0.01, 0.025, Double.POSITIVE_INFINITY)
                        .map(bound -> buckets.counts().get(Snapshot.BUCKET_BOUNDS.indexOf(bound))))
                .containsOnly(2L);
        assertThat(buckets.sumSeconds()).isBetween(140.04, 140.05);
    }

    @Test
    void aNumberedPoolIsListedOnlyOnceItHasLasted() {
        open("batch", 0);
        PoolProbe second = open("batch", 0);
        assertThat(catalog.names()).containsExactly("batch");

        assertThat(catalog.list(second, second.pool().adoptedAt() + 2 * SECOND)).isTrue();
        assertThat(catalog.names()).containsExactlyInAnyOrder("batch", "batch-2");
    }

    @Test
    void oneThatEndsBeforeIsCountedUnderThePlainName() {
        PoolProbe first = open("batch", 1);
        end(open("batch", 2), 0);

        assertThat(first.counts().rejected()).isEqualTo(3);
        assertThat(catalog.jvm().total(probe -> probe).counts().rejected()).isEqualTo(3);
        catalog.sweep(60 * SECOND);
        assertThat(catalog.names()).as("its first pool still runs").containsExactly("batch");
    }

    @Test
    void aNameOutlivesItsPoolByFiveSecondsAndTheTotalsForEver() {
        end(open("batch", 7), SECOND);

        catalog.sweep(6 * SECOND - 1);
        assertThat(catalog.names()).containsExactly("batch");
        catalog.sweep(6 * SECOND);
        assertThat(catalog.names()).isEmpty();
        assertThat(catalog.jvm().pools()).isEmpty();
        assertThat(catalog.jvm().total(probe -> probe).counts().rejected()).isEqualTo(7);
    }

    @Test
    void aSuccessorThatIsSeenBeforeItsPredecessorsEndKeepsTheName() {
        PoolProbe first = open("batch", 1);
        first.pool().end();
        PoolProbe second = open("batch", 2);
        catalog.ended(first, 0);
        catalog.sweep(60 * SECOND);

        assertThat(catalog.get("batch")).isSameAs(second);
        assertThat(second.counts().rejected()).isEqualTo(3);
    }

    private PoolProbe open(String stem, int rejections) {
        PoolProbe probe = new PoolProbe(pools.open(stem), SECOND);
        for (int i = 0; i < rejections; i++) {
            probe.pool().meter().rejected(null);
        }
        catalog.jvm().add(probe);
        catalog.list(probe, probe.pool().adoptedAt());
        return probe;
    }

    private void end(PoolProbe probe, long now) {
        probe.pool().end();
        catalog.ended(probe, now);
    }
}
