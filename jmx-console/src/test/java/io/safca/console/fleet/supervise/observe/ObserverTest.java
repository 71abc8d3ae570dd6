package io.safca.console.fleet.supervise.observe;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.fleet.OwnThread;
import io.safca.console.fleet.StubNode;
import io.safca.console.fleet.supervise.plan.PlannerDriver;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.console.fleet.supervise.settings.Template;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ObserverTest {
    private static final String FAULTY = """
            {"Verdict": "FAULTY", "BusyThreads": 4, "QueueLength": 9, "Throughput": 0, "RunMeanMillis": 0}""";

    @Test
    void aFaultyNodeThatFallsSilentDoesNotHoldTheRoundForTheWholeTimeout() throws IOException {
        try (StubNode node = new StubNode(request -> StubNode.value(FAULTY));
                Observer observer = new Observer(probing(node), node.fleet(), () -> 0, news -> {})) {
            node.gated = request -> request.contains("DeadlockedPools");
            node.gate = new CompletableFuture<>();

            CompletableFuture<Observation> round = OwnThread.supply(observer::observe);

            assertThat(round).succeedsWithin(Duration.ofMinutes(1));
            assertThat(round.join().nodes())
                    .map(Observation.Node::pool)
                    .containsExactly(new PoolLoad("FAULTY", 4, 9, 0, 0, false, false));
        }
    }

    private static SupervisorSettings probing(StubNode node) {
        SupervisorSettings usual =
                PlannerDriver.settings(new SupervisorSettings.Limits(1, 1, 1), Map.of(), Duration.ZERO);
        var probes = new SupervisorSettings.Probes(new Template(node.url()), null, "orders", Duration.ofMillis(100));
        return new SupervisorSettings(usual.sla(), usual.limits(), usual.timing(), probes, null, Map.of());
    }
}
