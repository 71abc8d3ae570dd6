package io.safca.console.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.testkit.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Version 0.1.0 wrote this recording, which has every type of line. The expected figures are those that it read from it. */
class ReleasedRecordingTest {
    private Path recording;

    @BeforeEach
    void copyTheRecording(@TempDir Path folder) throws IOException {
        recording = folder.resolve("recording.jsonl");
        try (InputStream released = getClass().getResourceAsStream("/released/0.1.0/recording.jsonl")) {
            Files.copy(released, recording);
        }
    }

    @Test
    void theReportHasItsPoolsItsEventsAndItsEnd() {
        JsonObject report = json("report", recording.toString(), "--tasks=20000", "--json");

        assertThat(report.getAsJsonArray("pools").asList())
                .map(JsonElement::getAsJsonObject)
                .map(pool -> pool.get("name").getAsString() + " " + pool.get("size") + " "
                        + Math.round(pool.get("peakArrivalRate").getAsDouble()))
                .containsExactly("billing 4 10", "ledger 1 10", "orders 4 264");
        assertThat(report.getAsJsonArray("warnings").asList())
                .singleElement()
                .asString()
                .contains("lost process 21548");
        assertThat(recording.resolveSibling("recording.html"))
                .content()
                .contains("the pin expired", "why: the sale", "up to 8 borrowed threads");
    }

    @Test
    void aPredictionStartsFromItsFigures() {
        JsonObject question = json("predict", recording.toString(), "billing", "--tasks=20000", "--json");

        assertThat(question.get("threads").getAsInt()).isEqualTo(4);
        assertThat(question.get("queueCapacity").getAsInt()).isEqualTo(8);
        assertThat(question.get("arrivalRate").getAsDouble()).isCloseTo(9.902, within(0.001));
        assertThat(question.get("runMeanMillis").getAsDouble()).isCloseTo(19.431, within(0.001));
        assertThat(question.get("runDeviationMillis").getAsDouble()).isCloseTo(5.814, within(0.001));
    }

    private static JsonObject json(String... arguments) {
        Outcome outcome = InProcess.run(arguments);
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        return JsonParser.parseString(outcome.out()).getAsJsonObject();
    }
}
