package io.safca.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.http.metrics.Metrics;
import io.safca.jmx.SnapshotTaker;
import io.safca.model.Assessment;
import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.protocol.state.Snapshot;
import io.safca.protocol.state.Verdict;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SnapshotTest extends LoopFixture {
    SnapshotTest() {
        super("");
    }

    @Test
    void ofTooManyPoolsItKeepsThoseInTroubleAndThoseThatWereUsed() {
        IntStream.range(0, Snapshot.MOST_POOLS).forEach(number -> run("idle" + number, 0));
        run("unused", 0);
        run("used", 1);
        run("wedged", 0);
        conclude("used", Assessment.IDLE);
        conclude("wedged", new Assessment(Verdict.FAULTY, "the test says so", 1, false));

        Snapshot snapshot = new SnapshotTaker(agent).withoutTimes();

        assertThat(snapshot.omittedPools()).isEqualTo(3);
        assertThat(snapshot.pools())
                .extracting(Snapshot.PoolState::name)
                .hasSize(Snapshot.MOST_POOLS)
                .isSorted()
                .contains("used", "wedged")
                .doesNotContain("unused");
    }

    @Test
    void aScrapeHasTheKindOfAnIncidentsCauseAndNotItsWords() throws IOException {
        run("calm", 0);
        run("web", 0);
        Snapshot snapshot = new SnapshotTaker(agent).withoutTimes();
        snapshot.pools()
                .get(1)
                .attributes()
                .putAll(Map.of("cause", "waiting for partner:443", "causeKind", "HOST", "incidents", 2));

        ByteArrayOutputStream scrape = new ByteArrayOutputStream();
        Metrics.scrape(snapshot).writeTo(scrape);

        assertThat(scrape.toString(UTF_8)).doesNotContain("partner");
        assertThat(scrape.toString(UTF_8).lines())
                .filteredOn(line -> line.startsWith("safca_pool_incident") && !line.endsWith(" 0.0"))
                .containsExactly(
                        "safca_pool_incidents_total{pool=\"web\"} 2.0",
                        "safca_pool_incident_open{pool=\"web\"} 1.0",
                        "safca_pool_incident_cause{cause=\"HOST\",pool=\"web\"} 1.0");
    }

    private void run(String name, int tasks) {
        Pool pool = pools.open(name);
        pools.complete(pool, tasks, 0);
        assertThat(new Cycle(pool, parts).run(0)).isTrue();
    }

    private void conclude(String name, Assessment assessment) {
        Objects.requireNonNull(catalog.get(name)).conclude(assessment, Plan.HSHA);
    }
}
