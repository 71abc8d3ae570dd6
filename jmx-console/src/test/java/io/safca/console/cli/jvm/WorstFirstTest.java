package io.safca.console.cli.jvm;

import static io.safca.console.top.sample.TopSamples.pool;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.cli.PoolList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorstFirstTest {
    @Test
    void aPoolThatFailsItsCallersComesBeforeOneThatWasRescued() {
        String rest = ", kind: REQUEST, completed: 9";
        List<JsonObject> pools = List.of(
                pool("a-idle", "verdict: IDLE, arrivalRate: 0, throughput: 0, queueLength: 0" + rest),
                pool("b-healthy", "verdict: HEALTHY" + rest),
                pool("c-rescued", "verdict: FAULTY, queueLength: 0" + rest),
                pool("d-rejecting", "verdict: SATURATED, arrivalRate: 100, throughput: 27" + rest),
                pool("e-hung", "verdict: FAULTY, throughput: 0" + rest));

        List<String> lines = PoolList.of(pools, List::of).lines();

        assertThat(lines)
                .map(line -> line.split(" ", -1)[0])
                .containsExactly("POOL", "e-hung", "d-rejecting", "c-rescued", "b-healthy", "a-idle");
        assertThat(lines.get(1)).as("its p99").endsWith(" -");
    }

    @Test
    void aStalledEndpointComesFirstAndHasNoPercentiles() {
        List<String> lines = EndpointsCommand.lines(List.of(
                endpoint("/a", "NORMAL", 0),
                endpoint("/b", "SLOW", 1),
                endpoint("/c", "SLOW", 9),
                endpoint("/d", "STALLED", 0)));

        assertThat(lines).map(line -> line.split(" +", -1)[1]).containsExactly("ENDPOINT", "/d", "/c", "/b", "/a");
        assertThat(lines.get(1)).doesNotContain("145");
        assertThat(lines.get(2)).contains("145");
    }

    private static JsonObject endpoint(String route, String state, int held) {
        return JsonParser.parseString("""
                {pool: http, route: '%s', state: %s, held: %d, rate: 1, responseP50Millis: 145, responseP99Millis: 145,
                 failures: 0, running: 2, late: 0, refused: 0, limit: 0}
                """.formatted(route, state, held)).getAsJsonObject();
    }
}
