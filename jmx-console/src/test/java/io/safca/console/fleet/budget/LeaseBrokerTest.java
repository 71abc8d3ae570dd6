package io.safca.console.fleet.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import io.safca.console.fleet.StubNode;
import io.safca.protocol.mbean.FleetMXBean.ClaimData;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LeaseBrokerTest {
    private static final Duration AGES = Duration.ofMinutes(1);

    private final StubNode node = new StubNode(LeaseBrokerTest::claim);
    private final LeaseBroker broker =
            new LeaseBroker(node.fleetWithStoppedClock(), "orders", 100, false, Duration.ofMinutes(10), news -> {});

    LeaseBrokerTest() throws IOException {}

    @AfterEach
    void stop() {
        node.close();
    }

    /** The pool keeps all that it is granted busy, and can always take one thread more. */
    private static String claim(String request) {
        int threads = granted(request);
        ClaimData claim = new ClaimData("orders", 1, threads + 1, threads, 10, 0, 0, false, 0, "");
        return StubNode.value(new Gson().toJson(List.of(claim)));
    }

    private static int granted(String request) {
        String grants = JsonParser.parseString(request)
                .getAsJsonObject()
                .getAsJsonArray("arguments")
                .get(2)
                .getAsString();
        return grants.isEmpty() ? 0 : Integer.parseInt(grants.replace("orders=", ""));
    }

    @Test
    void aLateAnswerConfirmsOnlyTheLeaseOfItsOwnRequest() {
        List<LeaseBroker.Row> rows = new ArrayList<>(broker.round(AGES).rows());

        await().atMost(AGES).until(() -> {
            node.gate = new CompletableFuture<>();
            broker.round(Duration.ZERO).rows().stream()
                    .filter(row -> row.claim() != null)
                    .forEach(rows::add);
            node.gate.complete(null);
            return rows.stream().anyMatch(row -> row.lease() >= 3);
        });

        assertThat(rows)
                .allSatisfy(row -> assertThat(row.lease()).isEqualTo(row.claim().busy()));
    }

    @Test
    void aRenewalOnItsWayDoesNotOvertakeTheEndOfTheLeases() {
        broker.round(AGES);
        node.gated = request -> granted(request) > 0;
        node.gate = new CompletableFuture<>();

        assertThat(broker.round(Duration.ZERO).rows().get(0).claim()).isNotNull();
        await().atMost(AGES).until(() -> node.requests.get() == 2);

        Thread closing = new Thread(broker::close);
        closing.start();
        await().atMost(AGES).until(closing::getState, Set.of(Thread.State.WAITING, Thread.State.TERMINATED)::contains);
        node.gate.complete(null);
        await().atMost(AGES).until(() -> !closing.isAlive() && node.served.size() == 3);

        assertThat(node.served).map(LeaseBrokerTest::granted).containsExactly(0, 1, 0);
    }
}
