package io.safca.probe.graph;

import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.safca.model.IncidentStatus;
import io.safca.model.Plan;
import io.safca.pool.IdlePools;
import io.safca.pool.Pool;
import io.safca.pool.WovenJvm;
import io.safca.probe.PoolCatalog;
import io.safca.probe.PoolProbe;
import io.safca.probe.graph.ProbeState.Command;
import io.safca.protocol.Nanos;
import io.safca.protocol.config.DefinitionSyntax;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.definition.ProbeDefinition;
import io.safca.protocol.settings.Architecture;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeGraphTest {
    private final PoolCatalog catalog = new PoolCatalog();
    private final IdlePools pools = new IdlePools(pool -> {});
    private volatile DefinitionSet definitionSet = DefinitionSet.EMPTY;
    private final ProbeGraph graph = new ProbeGraph(catalog, () -> definitionSet, SECOND);
    private final Pool quick = open("quick");
    private final Pool slow = open("slow");

    /** The mean of the two pools' medians would be 505 ms; the median of their tasks is 10 ms. */
    @BeforeEach
    void run() {
        pools.complete(quick, 90, 10);
        pools.complete(slow, 10, 1000);
    }

    private Pool open(String name) {
        PoolProbe probe = new PoolProbe(pools.open(name), SECOND);
        catalog.jvm().add(probe);
        catalog.list(probe, probe.pool().adoptedAt());
        return probe.pool();
    }

    @Test
    void beyondTheFirstPoolsOneHasProbesOnlyOnceItIsOfInterest() {
        IntStream.range(2, Topology.MOST_PUBLISHED).forEach(number -> open("tenant" + number));
        assertThat(graph.topology().pools()).allMatch(ProbeNode::published);
        Stream.of("asked", "declared", "plain", "sick").forEach(name -> pools.complete(open(name), 1, 0));
        assertThat(graph.topology().pools())
                .filteredOn(node -> !node.published())
                .hasSize(4);

        assertThat(Objects.requireNonNull(catalog.get("sick")).noteIncidents(new IncidentStatus(1, "", "")))
                .isTrue();
        define("probes: [{name: part, children: [declared@HSHA]}]");

        assertThat(graph.find("jvm/asked/HSHA")).isEqualTo("asked@HSHA");
        assertThat(graph.problem(node("part"))).isEmpty();
        assertThat(graph.topology().pools())
                .filteredOn(node -> !node.published())
                .containsExactly(node("plain"));
        assertThat(read("jvm").total().counts().completed()).isEqualTo(104);
    }

    private void define(String yaml) {
        definitionSet = new DefinitionSet(DefinitionSyntax.parse(yaml));
    }

    private ProbeNode node(String path) {
        return graph.topology().find(path);
    }

    private Reading read(String path) {
        return graph.read(node(path));
    }

    private Map<String, Double> values(String path) {
        return read(path).values().get();
    }

    private long completed(String path) {
        return graph.total(node(path)).counts().completed();
    }

    @Test
    void aPoolThatIsReachedByManyPathsCountsOnce() {
        define("""
                domains: {left: [quick, slow], right: ['q*'], both: [left, right, quick]}
                probes: {all: [both, jvm, quick@HSHA], summed: {children: [both, quick, inner], aggregator: sum}, inner: {children: quick, aggregator: sum}}
                """);

        for (String id : List.of("jvm", "both", "all", "summed")) {
            assertThat(completed(id)).as(id).isEqualTo(100);
            assertThat(values(id)).as(id).containsEntry("completed", 100.0);
            assertThat(graph.total(node(id)).measure(Measure.WAIT_MEAN_MILLIS))
                    .as(id)
                    .isCloseTo(109, withinPercentage(1));
        }
        assertThat(graph.topology().parents(node("quick")))
                .map(graph.topology()::id)
                .containsExactlyInAnyOrder("left", "right", "both", "jvm", "summed", "inner");
    }

    @ParameterizedTest
    @CsvSource({"merge,100,10", "sum,100,10", "mean,50,10", "max,90,1000"})
    void countsAreCombinedAsAskedAndPercentilesAreNeverAveraged(String aggregator, double completed, double median) {
        define("probes: {p: {children: '*', aggregator: " + aggregator + "}}");

        assertThat(values("p")).containsEntry("completed", completed);
        assertThat(values("p").get("waitP50Millis")).isCloseTo(median, withinPercentage(1));
        assertThat(read("p").value()).isNaN();
    }

    @Test
    void aFilterPassesOneParameterUpAndOnePerTypeKeepsChildrenApart() {
        define("""
                probes:
                  most: {children: '*', aggregator: max, filter: completed}
                  heap: {children: memory, filter: heapMaxBytes}
                  apart: {children: [most, heap], aggregator: each}
                  stacked: {children: [most, slow], aggregator: sum, filter: completed}
                """);

        assertThat(read("most").value()).isEqualTo(90);
        assertThat(values("apart")).containsExactly(entry("most/completed", 90.0), entry("heap/heapMaxBytes", (double)
                Runtime.getRuntime().maxMemory()));
        assertThat(read("stacked").value()).isEqualTo(100);
    }

    @Test
    void aDeepLatticeIsReadWithoutWalkingEveryPath() {
        String level = "  a%1$d: {children: [a%2$d, b%2$d, c%2$d, d%2$d], aggregator: AGG, filter: completed}\n";
        define("probes:\n"
                + IntStream.range(0, 15)
                        .mapToObj(i -> Stream.of("a", "b", "c", "d")
                                .map(x -> level.replaceFirst("a", x)
                                        .replace("AGG", i % 2 == 0 ? "max" : "mean")
                                        .formatted(i, i + 1))
                                .collect(Collectors.joining()))
                        .collect(Collectors.joining())
                + "  a15: [quick]");

        assertThat(read("a0").value()).isEqualTo(90);
    }

    @Test
    void aPoolsArchitecturesAddUpToIt() {
        quick.follow(Plan.of(Architecture.LF), 8, 0);
        pools.complete(quick, 5, 300);
        catalog.changed();

        assertThat(List.of(completed("quick/HSHA"), completed("quick@LF"), completed("quick")))
                .containsExactly(90L, 5L, 95L);
        assertThat(values("quick@HSHA").get("waitMaxMillis")).isCloseTo(10, withinPercentage(1));
        assertThat(values("jvm/quick/LF").get("waitP50Millis")).isCloseTo(300, withinPercentage(1));
    }

    @Test
    void aPathMustFollowTheEdges() {
        define("domains: {shop: [quick]}");

        assertThat(node("/jvm/shop/quick")).isSameAs(node("quick"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node("jvm/shop/slow"))
                .withMessageContaining("no probe \"slow\" below shop");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node("memroy"))
                .withMessageContaining("did you mean memory?");
    }

    @Test
    void aNameThatIsTakenStepsAside() {
        open("jvm");
        define("domains: {quick: [quick, slow], cpu: [slow]}");

        assertThat(Stream.of("jvm", "jvm@pool", "quick", "quick@pool", "cpu", "cpu@jvm")
                        .map(id -> node(id).level().name()))
                .containsExactly("JVM", "POOL", "DOMAIN", "POOL", "DOMAIN", "RESOURCE");
    }

    @Test
    void aLaterPoolJoinsAndOneThatGoesLeavesItsCounts() {
        define("domains: {shop: ['s*']}");
        assertThat(completed("shop")).isEqualTo(10);
        pools.complete(open("search"), 7, 1);
        assertThat(completed("shop")).isEqualTo(17);

        slow.end();
        catalog.ended(catalog.get("slow"), 0);
        catalog.sweep(60 * SECOND);
        assertThat(graph.topology().nodes()).doesNotContainKeys("slow", "slow@HSHA");
        assertThat(List.of(completed("shop"), completed("jvm"))).containsExactly(17L, 107L);
    }

    @Test
    void aTimerRenewsOncePerPeriod() {
        define("probes: {p: {children: quick, schedule: 5s}}");
        assertThat(graph.tick(SECOND)).isEqualTo(5 * SECOND);
        pools.complete(quick, 1, 1);

        graph.tick(6 * SECOND - 1);
        assertThat(completed("p")).isEqualTo(90);
        graph.tick(6 * SECOND);
        assertThat(completed("p")).isEqualTo(91);
        define("probes: {p: {children: quick}}");
        assertThat(graph.tick(7 * SECOND)).as("with no schedule, no thread").isEqualTo(Nanos.NEVER);
        pools.complete(quick, 1, 1);
        assertThat(completed("p")).isEqualTo(92);
    }

    @Test
    void everyNEventsCountsTasksAndTheRenewalsOfScheduledChildren() {
        define("probes: {outer: {children: inner, schedule: 2 events}, inner: {children: '*', schedule: 3 events}}");
        graph.tick(1);
        List<String> seen = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            pools.complete(i % 2 == 0 ? quick : slow, 1, 1);
            graph.tick(2 + i);
            seen.add(completed("inner") + "/" + completed("outer"));
        }

        assertThat(seen).containsExactly("100/100", "100/100", "103/100", "103/100", "103/100", "106/106");
    }

    @Test
    void aCommandFlowsDownAndNotUp() {
        define("domains: {shop: [quick]}");
        graph.command(node("shop"), Command.PAUSE);
        WovenJvm.await().until(() -> read("shop").state() == ProbeState.PAUSED);
        pools.complete(quick, 1, 1);
        pools.complete(slow, 1, 1);

        assertThat(Stream.of("quick", "quick@HSHA", "slow", "jvm").map(id -> read(id).state()))
                .containsExactly(ProbeState.PAUSED, ProbeState.PAUSED, ProbeState.STARTED, ProbeState.STARTED);
        assertThat(List.of(completed("shop"), completed("jvm"))).containsExactly(90L, 101L);
        assertThat(catalog.get("quick").sample(8, false).counts().completed())
                .as("what the loop sees")
                .isEqualTo(91);
        graph.carryOut(node("jvm"), Command.RESUME);
        assertThat(List.of(completed("shop"), completed("jvm"))).containsExactly(91L, 102L);
    }

    @Test
    void theCommandsMakeALifeCycle() {
        List<String> states = Stream.of("RESUME", "STOP", "PAUSE", "START", "TERMINATE", "START", "INIT", "START")
                .map(command -> {
                    graph.carryOut(node("quick"), Command.valueOf(command));
                    assertThat(completed("jvm")).as("no total falls").isEqualTo(100);
                    return read("quick").state() + (values("quick").isEmpty() ? "" : "+");
                })
                .toList();

        assertThat(states)
                .containsExactly(
                        "STARTED+",
                        "STOPPED",
                        "STOPPED",
                        "STARTED+",
                        "TERMINATED",
                        "TERMINATED",
                        "INITIALISED",
                        "STARTED+");
    }

    /** Ten nodes on four paths. Node 0 is on every path, and node 9 on one. */
    @ParameterizedTest
    @CsvSource({"node9,90,75", "node0,90,0"})
    void thePapersAvailabilityScenario(String stopped, double ofNodes, double ofApplication) {
        IntStream.range(0, 10).forEach(i -> open("node" + i));
        define("""
                probes:
                  nodes: {children: 'node*', aggregator: last-state}
                  path1: {children: [node0, node1, node3, node6], aggregator: path-state}
                  path2: {children: [node0, node1, node4, node7], aggregator: path-state}
                  path3: {children: [node0, node2, node5, node8], aggregator: path-state}
                  path4: {children: [node0, node2, node5, node9], aggregator: path-state}
                  application: {children: [path1, path2, path3, path4], aggregator: last-state}
                """);
        assertThat(List.of(read("nodes").value(), read("application").value())).containsExactly(100.0, 100.0);

        graph.carryOut(node(stopped), Command.STOP);
        assertThat(List.of(read("nodes").value(), read("application").value())).containsExactly(ofNodes, ofApplication);
        assertThat(read("path4").state()).isEqualTo(ProbeState.STOPPED);
        assertThat(values("nodes")).containsEntry(stopped + "/started", 0.0).containsEntry("node1/started", 1.0);
    }

    @Test
    void aChildThatIsNotThereIsNotAvailable() {
        define("probes: {path: {children: [quick, later], aggregator: path-state}}");
        assertThat(read("path").state()).isEqualTo(ProbeState.MISSING);
        assertThat(graph.problem(node("path"))).isEqualTo("there is no probe later");

        open("later");
        assertThat(read("path").state()).isEqualTo(ProbeState.STARTED);
    }

    @Test
    void anyNumberOfAnyMBeanIsABasicProbe() {
        var unused = ManagementFactory.getPlatformMBeanServer();
        define("""
                probes:
                  cores: {mbean: 'java.lang:type=OperatingSystem', attribute: AvailableProcessors}
                  most: {mbean: 'java.lang:type=Memory', attribute: HeapMemoryUsage.max}
                  words: {mbean: 'java.lang:type=Runtime', attribute: VmName}
                  absent: {mbean: 'no:such=thing', attribute: X}
                  mean: {children: [cores, words, absent], aggregator: mean}
                """);
        graph.tick(SECOND);

        WovenJvm.await().untilAsserted(() -> {
            assertThat(read("mean").value()).isEqualTo(Runtime.getRuntime().availableProcessors());
            assertThat(read("most").value()).isPositive();
            assertThat(graph.problem(node("words"))).isEqualTo("VmName is not a number");
            assertThat(graph.problem(node("absent"))).isEqualTo("there is no MBean no:such=thing");
        });
        assertThat(read("absent").state()).isEqualTo(ProbeState.MISSING);
    }

    @Test
    void theResourcesHaveTheParametersThatAFilterMayName() {
        assertThat(Stream.of("cpu", "memory", "gc").flatMap(id -> values(id).keySet().stream()))
                .containsExactlyElementsOf(ProbeDefinition.PARAMETERS.subList(2, ProbeDefinition.PARAMETERS.size()));
        assertThat(read("memory").value()).isStrictlyBetween(0.0, 100.0);
    }
}
