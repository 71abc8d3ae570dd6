package io.safca.console.report;

import static io.safca.console.record.PoolHistoryTest.sample;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import io.safca.console.record.PoolHistory;
import io.safca.console.record.RecordedEvent;
import io.safca.console.record.Recording;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlotDataTest {
    @Test
    void aLongRecordingIsThinnedAndKeepsItsPeak() {
        PoolHistory pool = new PoolHistory(
                "orders",
                IntStream.range(0, 10_000)
                        .mapToObj(t -> sample(t, t < 7777 ? 0 : 900, 1, 0))
                        .toList());

        JsonArray arrived = PlotData.of(pool, new Recording("", 0, 0, List.of(pool), List.of(), List.of(), List.of()))
                .getAsJsonObject("charts")
                .getAsJsonObject("Tasks a second")
                .getAsJsonArray("arrived");

        assertThat(arrived.size()).isLessThanOrEqualTo(PlotData.MOST_POINTS);
        assertThat(arrived.asList()).anyMatch(point -> point.getAsDouble() == 900);
    }

    @Test
    void aSwitchThatWasNotDoneIsNotMarked() {
        PoolHistory pool = new PoolHistory("orders", List.of(sample(0, 0, 1, 0)));
        List<RecordedEvent> events = List.of(
                new RecordedEvent(
                        1, "orders", "auto", "architecture", "HSHA", "DTC", "not done, since the mode is observe"),
                new RecordedEvent(2, "orders", "auto", "architecture", "HSHA", "ELASTIC", "2 tasks waited"));

        JsonArray marks = PlotData.of(pool, new Recording("", 0, 0, List.of(pool), events, List.of(), List.of()))
                .getAsJsonArray("switches");

        assertThat(marks.toString()).contains("ELASTIC").doesNotContain("DTC");
    }
}
