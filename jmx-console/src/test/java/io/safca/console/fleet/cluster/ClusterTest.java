package io.safca.console.fleet.cluster;

import static io.safca.console.fleet.cluster.AgentSnapshots.agent;
import static io.safca.console.fleet.cluster.AgentSnapshots.cluster;
import static io.safca.console.fleet.cluster.AgentSnapshots.json;
import static io.safca.console.fleet.cluster.AgentSnapshots.missing;
import static io.safca.console.fleet.cluster.AgentSnapshots.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.safca.console.text.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import javax.management.ObjectName;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void theMergedTimesAreThoseOfThePooledSamples(long seed) {
        Random random = new Random(seed);
        List<Node> nodes = new ArrayList<>();
        LongStream.Builder all = LongStream.builder();
        for (int i = 0; i < 20; i++) {
            double mean = Math.pow(10, random.nextDouble(1, 7));
            long[] micros = LongStream.generate(() -> (long) (mean * random.nextExponential()))
                    .limit(random.nextInt(2000))
                    .toArray();
            LongStream.of(micros).forEach(all::add);
            nodes.add(node("web" + i, "zone" + i % 3, agent("run" + i, "", micros)));
        }
        long[] pooled = all.build().sorted().toArray();
        Histogram whole = AgentSnapshots.histogram(pooled);
        Cluster cluster = cluster(nodes.toArray(Node[]::new));

        assertThat(List.of(
                        cluster.pools().get(0),
                        probe(cluster, "cluster"),
                        probe(cluster, "jvm"),
                        probe(cluster, "orders")))
                .allSatisfy(merged -> {
                    assertThat(merged.get("completed").getAsLong()).isEqualTo(pooled.length);
                    assertThat(merged.get("responseP50Millis").getAsDouble())
                            .isEqualTo(whole.getValueAtPercentile(50) / 1e3);
                    assertThat(merged.get("responseMeanMillis").getAsDouble()).isEqualTo(whole.getMean() / 1e3);
                    assertThat(merged.get("responseMaxMillis").getAsDouble()).isEqualTo(whole.getMaxValue() / 1e3);
                    assertThat(merged.get("responseP99Millis").getAsDouble())
                            .isEqualTo(whole.getValueAtPercentile(99) / 1e3)
                            .isCloseTo(pooled[(int) Math.ceil(0.99 * pooled.length) - 1] / 1e3, withinPercentage(0.79));
                });
    }

    @Test
    void eachAttributeMergesInAWayThatHidesNoDifference() {
        JsonObject pool = cluster(
                        node(
                                "a",
                                "z",
                                agent("1", "pinned: true, pinSecondsLeft: 30, architecture: DTC, domains: [shop]")),
                        node("b", "z", agent("2", "verdict: DOWNSTREAM, architectures: [HSHA, DTC], queueFull: 7")),
                        missing("c", "z"))
                .pools()
                .get(0);

        assertThat(pool.asMap()).containsAllEntriesOf(json("""
                {name: orders, kind: ORDINARY, policy: auto, verdict: DOWNSTREAM, architecture: MIXED, queueFull: 7,
                 architectures: [HSHA, DTC], domains: [shop], pinned: true, pinSecondsLeft: 30, size: 8, ceiling: 64,
                 queueCapacity: 2147483647, flips: 2, rejected: 6, threads: 12, busyThreads: 8, throughput: 2.5,
                 nodes: [a, b], missingNodes: [c],
                 mixed: [architecture, architectures, domains, pinned, queueFull, verdict]}
                """).asMap());
    }

    @Test
    void aMissingNodeHasNoFiguresAndLowersTheAvailabilityAboveIt() {
        Cluster cluster = cluster(
                node("a", "east", agent("1", "")),
                missing("b", "east"),
                missing("c", "west"),
                node("d", "north", agent("2", "")));

        assertThat(List.of(probe(cluster, "b"), probe(cluster, "west")))
                .allSatisfy(gone -> assertThat(gone.asMap())
                        .containsAllEntriesOf(
                                json("{state: MISSING, threads: null, completed: null, responseP99Millis: null, values: {availabilityPercent: 0}}")
                                        .asMap()));
        assertThat(probe(cluster, "east").get("value").getAsDouble()).isEqualTo(50);
        assertThat(probe(cluster, "cluster").get("problem").getAsString()).isEqualTo("2 of 4 nodes missing: b, c");
        assertThatThrownBy(cluster(missing("b", "east"))::orFail).hasMessage("no node answers (b: no answer)");
    }

    @Test
    void cpuIsWeighedByCoresAndMemoryByBytesAndTheLeavesAreShared() {
        JsonObject large = agent("2", "");
        large.add("resources", json("{cpuPercent: 10, cores: 6, heapUsedBytes: 2900, heapMaxBytes: 3000}"));
        Cluster cluster = cluster(node("a", "z", agent("1", "")), node("b", "z", large));

        assertThat(probe(cluster, "z").get("values"))
                .isEqualTo(json("{availabilityPercent: 100, cpuPercent: 20, heapPercent: 75}"));
        assertThat(probe(cluster, "cpu").get("value").getAsDouble()).isEqualTo(20);
        assertThat(new AnswerFields(probe(cluster, "cluster/z/b/cpu")).texts("parents"))
                .containsExactly("b", "cpu");
    }

    @Test
    void aDomainHasAPoolOnlyOfTheNodesWhereItIsAMember() {
        Cluster cluster =
                cluster(node("a", "z", agent("1", "domains: [shop]", 1, 2)), node("b", "z", agent("2", "", 3)));

        assertThat(probe(cluster, "jvm/shop").get("completed").getAsLong()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"orders", "cluster", "jvm", "cpu", "pool", "10.0.0.1:8778/a", "a,type=Manager", "*\"?\n\033[2J"})
    void anyNameOfANodeAndItsZoneGivesProbesOfTheirOwnThatJmxCanName(String name) throws Exception {
        ClusterProbes probes =
                new ClusterProbes(cluster(node(name, name, agent("1", "")), node(name, name, agent("2", ""))));

        assertThat(probes.byId()).hasSize(14);
        for (String id : probes.byId().keySet()) {
            ObjectName bean = new ObjectName("safca:type=Probe,name=" + id);
            assertThat(bean.isPattern()).isFalse();
            assertThat(probes.find(bean.getKeyProperty("name"))).isEqualTo(id);
        }
        assertThat(probes.byId().get("orders").json().get("level").getAsString())
                .isEqualTo("POOL");
    }

    @Test
    void aJvmThatIsListedTwiceCountsOnceUnderItsFirstNameWithItsLatestFigures() {
        JsonObject later = agent("1", "", 5, 6);
        later.addProperty("taken", 2);
        Cluster cluster = cluster(
                node("a", "z", agent("1", "", 5)),
                node("alias", "z", later),
                missing("b", "z"),
                node("b", "z", agent("2", "")));

        assertThat(cluster.missing()).isEmpty();
        assertThat(MergedPool.nodes(cluster.pools().get(0))).containsExactly("a", "b");
        assertThat(cluster.pools().get(0).get("completed").getAsLong()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"format\":1 | \"format\":2 | of format 2",
                "\"verdict\" | \"opinion\" | no text 'verdict'",
                "\"threads\":6 | \"threads\":\"six\" | no number 'threads'",
                "\"response\":\" | \"response\":\"AAAA | a histogram is damaged",
                "{ | <{ | no JSON"
            })
    void aSnapshotThatCannotBeReadSaysWhy(String good, String bad, String why) {
        JsonPrimitive damaged = new JsonPrimitive(agent("1", "").toString().replace(good, bad));

        assertThatThrownBy(() -> SnapshotAnswer.read(damaged))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(why);
    }

    private static JsonObject probe(Cluster cluster, String path) {
        ClusterProbes probes = new ClusterProbes(cluster);
        return probes.byId().get(probes.find(path)).json();
    }
}
