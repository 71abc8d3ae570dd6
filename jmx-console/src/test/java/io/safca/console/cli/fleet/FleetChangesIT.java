package io.safca.console.cli.fleet;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.application.Applications;
import io.safca.console.application.CrowdedApplication;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.connection.Login;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.NodesFile;
import io.safca.console.fleet.OwnThread;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.mbean.FleetAttribute;
import io.safca.protocol.mbean.MBeanAttribute;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.ManagerAttribute;
import io.safca.protocol.mbean.ManagerMXBean;
import io.safca.protocol.mbean.PoolAttribute;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes and budgets on three real JVMs. What a dead console leaves is staged through the nodes' own operations. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class FleetChangesIT {
    private static final Duration AGES = Duration.ofMinutes(1);
    private static final String ORDERS = "safca:type=Pool,name=orders";

    private final List<ChildProcess> jvms = new ArrayList<>();
    private final AtomicInteger ids = new AtomicInteger();
    private Path password;
    private Path nodes;
    private Path withDeadNode;
    private Fleet fleet;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        password = Files.writeString(folder.resolve("password"), "secret");
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            String agent = agent("policy=manual,port=0,jmx-delay=1ms,password-file=" + password);
            jvms.add(Applications.start(CrowdedApplication.class, agent));
        }
        for (ChildProcess jvm : jvms) {
            lines.add(jvm.awaitOutput("http://\\S+/jolokia") + " name=n" + lines.size());
        }
        nodes = Files.write(folder.resolve("nodes"), lines);
        lines.set(2, "http://127.0.0.1:" + Ports.free() + " name=n2");
        withDeadNode = Files.write(folder.resolve("with-dead-node"), lines);
        fleet = new Fleet(new NodesFile(nodes), () -> Login.read("safca", password), new Fleet.Timeouts(AGES, AGES));
        await().until(() -> read(ORDERS, PoolAttribute.SIZE).equals(List.of("4", "4", "4")));
    }

    @AfterEach
    void reset() {
        assertThat(fleet("mode", "manage").exit()).isZero();
        assertThat(fleet("recover").out()).startsWith("No node that answers has a change open");
        IntStream.range(0, 3).forEach(node -> call(node, JolokiaRequest.manager(ManagerMXBean::reset)));
    }

    @AfterAll
    void stop() throws IOException {
        for (ChildProcess jvm : jvms) {
            jvm.close();
        }
    }

    private Outcome fleet(String command, String... arguments) {
        return on(nodes, command, arguments);
    }

    private Outcome on(Path list, String command, String... arguments) {
        return InProcess.run(Stream.concat(
                        Stream.of("fleet", command, "--nodes=" + list, "--password-file=" + password),
                        Stream.of(arguments))
                .toArray(String[]::new));
    }

    private List<String> read(String mbean, MBeanAttribute attribute) {
        return fleet.ask(fleet.members(), node -> JolokiaRequest.read(mbean, attribute), JsonElement::toString).stream()
                .map(reply -> reply.answer().orElse(reply.why()).replace("\"", ""))
                .toList();
    }

    private void call(int node, JolokiaRequest request) {
        NodeReply<JsonElement> reply = fleet.ask(List.of(fleet.members().get(node)), member -> request, json -> json)
                .get(0);
        assertThat(reply.why()).isEmpty();
    }

    /** A letter for each node: none, prepared, prepared and about to expire (x), committed, committed as canary (k), settled or aborted. */
    private void stage(String phases, String script) {
        String id = "staged" + ids.incrementAndGet();
        for (int node = 0; node < 3; node++) {
            char phase = phases.charAt(node);
            if (phase != 'n') {
                call(
                        node,
                        JolokiaRequest.fleet(mbean ->
                                mbean.prepare(id, script, 0, 3, phase == 'k', phase == 'x' ? 500 : 60_000, "", "")));
            }
            if ("cks".indexOf(phase) >= 0) {
                call(node, JolokiaRequest.fleet(mbean -> mbean.commit(id)));
            }
            if (phase == 's') {
                call(node, JolokiaRequest.fleet(mbean -> mbean.settle(id)));
            }
            if (phase == 'a') {
                call(node, JolokiaRequest.fleet(mbean -> mbean.abort(id, "")));
            }
        }
    }

    private static List<String> results(Outcome outcome) {
        return JsonParser.parseString(outcome.out()).getAsJsonObject().getAsJsonArray("nodes").asList().stream()
                .map(node -> node.getAsJsonObject().get("result").getAsString())
                .toList();
    }

    @Test
    void aSwitchReachesEveryNodeAndResumeLiftsIt() {
        Outcome outcome = fleet("switch", "orders", "lf", "--for", "10m", "--why", "a trial");

        assertThat(outcome.exit()).isZero();
        assertThat(outcome.out()).containsPattern("n2 +changed +orders: architecture HSHA -> LF, pinned for 600 s");
        assertThat(read(ORDERS, PoolAttribute.ARCHITECTURE)).containsOnly("LF");
        assertThat(fleet("resume", "orders").exit()).isZero();
        assertThat(read(ORDERS, PoolAttribute.PINNED)).containsOnly("false");
        assertThat(fleet("switch", "orders:ceiling=5;orders", "lf").exit()).isEqualTo(2);
    }

    @Test
    void oneNodesConstraintRefusesTheChangeForAll() {
        call(1, JolokiaRequest.manager(manager -> manager.define("constraints: {modest: 'pool.ceiling <= 32'}")));

        Outcome rehearsal = fleet("set", "orders:ceiling=40", "--dry-run", "--json");
        Outcome outcome = fleet("set", "orders:ceiling=40", "--json");

        assertThat(List.of(rehearsal.exit(), outcome.exit())).containsOnly(1);
        assertThat(results(rehearsal)).containsExactly("ready", "refused", "ready");
        assertThat(results(outcome)).containsExactly("unchanged", "refused", "unchanged");
        assertThat(outcome.out()).contains("constraint modest would not hold");
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsOnly("32");
    }

    @Test
    void aMissingNodeStopsAChangeButNotTheKillSwitch() {
        assertThat(results(on(withDeadNode, "set", "orders:ceiling=40", "--json")))
                .containsExactly("unchanged", "unchanged", "missing");
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsOnly("32");

        stage("ppa", "orders:ceiling=40");
        assertThat(on(withDeadNode, "mode", "off").exit()).isEqualTo(1);
        assertThat(read("safca:type=Manager", ManagerAttribute.MODE)).containsExactly("off", "off", "manage");
        assertThat(fleet("recover").exit()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"xnn, 32", "xxx, 32", "cpp, 40", "ccc, 40", "scc, 40", "cap, 32", "ccn, 32", "kxx, 32", "kcp, 40"})
    void whatADeadConsoleLeftIsFinishedOrUndone(String phases, String ceiling) {
        stage(phases, "orders:ceiling=40");

        assertThat(fleet("recover").exit()).isZero();
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsOnly(ceiling);
    }

    @ParameterizedTest
    @CsvSource({"ccs, 40", "cca, 32"})
    void nothingIsGuessedOfANodeThatIsAway(String phases, String ceiling) {
        stage(phases, "orders:ceiling=40");

        assertThat(on(withDeadNode, "recover").exit()).isEqualTo(1);
        assertThat(fleet("recover").exit()).isZero();
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsOnly(ceiling);
    }

    @Test
    void theSameCommandRunAgainFinishesItsWorkAndDoesNotRepeatIt() {
        stage("cpp", "orders:size=1x; orders:ceiling=40");

        assertThat(fleet("set", "orders:size=1x; orders:ceiling=40").err()).contains("an earlier change");
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsOnly("40");
        call(0, JolokiaRequest.manager(ManagerMXBean::undo));
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsExactly("32", "40", "40");
    }

    @Test
    void aCommandRunAgainReachesANodeThatLacksTheChange() {
        stage("scn", "orders:ceiling=40");

        assertThat(fleet("set", "orders:ceiling=40").exit()).isZero();
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsOnly("40");
    }

    @Test
    void aCommandRunAgainFailsRatherThanMultiplyASizeTwice() {
        stage("scn", "orders:size=1x; orders:ceiling=40");

        Outcome again = fleet("set", "orders:size=1x; orders:ceiling=40", "--json");

        assertThat(again.exit()).isEqualTo(1);
        assertThat(results(again)).containsExactly("changed", "changed", "unchanged");
        assertThat(again.err()).contains("in force except on n2");
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsExactly("40", "40", "32");
    }

    @Test
    void aCanaryThatGetsWorseIsUndoneAndOneThatDoesNotIsFollowed() {
        Outcome good = fleet("set", "orders:ceiling=40", "--canary-for", "300ms", "--canary-tolerance", "1000");
        assertThat(good.exit()).isZero();
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsOnly("40");

        Outcome bad = fleet("set", "orders:size=12", "--canary-node", "n1", "--canary-for", "8s");
        assertThat(bad.exit()).isEqualTo(1);
        assertThat(bad.err()).contains("orders got worse on the canary n1: its p99 rose");
        assertThat(read(ORDERS, PoolAttribute.SIZE)).containsOnly("4");
        assertThat(read(ORDERS, Measure.THREADS_CREATED).get(0)).isEqualTo("4");
    }

    @Test
    void anOperatorWhoUndoesTheCanaryCallsTheChangeOff() {
        CompletableFuture<Outcome> change = OwnThread.supply(
                () -> fleet("set", "orders:ceiling=40", "--canary-for", "5s", "--canary-tolerance", "1000"));
        await().until(() -> read(ORDERS, PoolAttribute.CEILING).get(0).equals("40"));
        call(0, JolokiaRequest.manager(ManagerMXBean::undo));

        assertThat(change.join().err()).contains("it was undone or lost on the canary n0");
        assertThat(read(ORDERS, PoolAttribute.CEILING)).containsOnly("32");
    }

    @Test
    void aPinMustOutlastItsCanarysWatch() {
        Outcome outcome = fleet("switch", "orders", "lf", "--for", "20s", "--canary");

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("--for must be longer than --canary-for");
    }

    @Test
    void aLongLeaseDelaysNeitherTheFirstLimitNorTheEnd() {
        call(0, JolokiaRequest.manager(manager -> manager.reconfigure("orders:architecture=lf")));
        CompletableFuture<Outcome> budget =
                OwnThread.supply(() -> fleet("budget", "orders", "--threads=6", "--lease=10m", "--for=2s"));

        assertThat(budget).succeedsWithin(AGES.dividedBy(2));
        assertThat(budget.join().out()).contains("6 of 6 threads leased", "it cannot go below 4 threads");
    }

    @Test
    void aBudgetLimitsTheNodesUntilItsConsoleDies() throws IOException {
        try (ChildProcess console = ChildProcess.start(JavaCommand.safca(
                "fleet",
                "budget",
                "orders",
                "--threads=6",
                "--lease=2s",
                "--nodes=" + nodes,
                "--password-file=" + password))) {
            await().untilAsserted(
                            () -> assertThat(read(ORDERS, Measure.BUSY_THREADS)).containsOnly("2"));
            assertThat(read(MBeanType.FLEET.objectName(), FleetAttribute.LEASES))
                    .allMatch(it -> it.startsWith("[orders: 2 threads of budget orders"));
            console.kill();
        }

        await().untilAsserted(
                        () -> assertThat(read(ORDERS, Measure.BUSY_THREADS)).containsOnly("4"));
        assertThat(read(MBeanType.FLEET.objectName(), FleetAttribute.LEASES)).containsOnly("[]");
    }
}
