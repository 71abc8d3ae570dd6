package io.safca.console.fleet.commit;

import static io.safca.console.fleet.StubNode.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.safca.console.fleet.StubNode;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoordinatorTest {
    private static String step(CommitPhase phase) {
        return value("{\"phase\": \"" + phase + "\", \"lines\": [], \"pools\": []}");
    }

    @ParameterizedTest
    @CsvSource({"true, CHANGED", "false, UNFINISHED"})
    void aChangeIsReportedAsMadeOnlyOnceANodeHasSettled(boolean settles, ChangeResult.Result result)
            throws IOException {
        try (StubNode node = new StubNode(request -> switch (JsonParser.parseString(request)
                .getAsJsonObject()
                .get("operation")
                .getAsString()) {
            case "prepare" -> step(CommitPhase.PREPARED);
            case "commit" -> step(CommitPhase.COMMITTED);
            default -> settles ? step(CommitPhase.SETTLED) : "{\"status\": 400, \"error\": \"the disk is full\"}";
        })) {
            ChangeResult ending = new Coordinator(node.fleet(), news -> {})
                    .change(new Proposal("orders:ceiling=40", 0, "", ""), null);

            assertThat(ending.result()).isEqualTo(result);
        }
    }
}
