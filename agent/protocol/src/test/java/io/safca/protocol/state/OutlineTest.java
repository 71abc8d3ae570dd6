package io.safca.protocol.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.state.Overview.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class OutlineTest {
    private static final int IDLE_POOLS = 10_000;

    private final Outline<String> outline = new Outline<>(new ManyPools());

    @Test
    void thePoolThatRejectsComesBeforeTheRescuedOne() {
        assertThat(outline.worstPool()).contains("rejecting");
        assertThat(outline.rows("jvm", "")).map(Row::id).startsWith("jvm", "rejecting", "rescued", "idle-0");
        assertThat(outline.row("jvm").verdict()).isEqualTo("SATURATED");
    }

    @Test
    void thousandsOfPoolsLeaveRoomForTheChosenOneAndTheResourcesAndAreCounted() {
        List<Row> rows = outline.rows("idle-9000", "");

        assertThat(rows).map(Row::id).hasSize(Outline.MOST_SIBLINGS + 3).endsWith("idle-9000", "cpu");
        assertThat(rows.size() + rows.stream().mapToInt(Row::leftOut).sum()).isEqualTo(IDLE_POOLS + 4);
    }

    @Test
    void aSearchIsBoundedToo() {
        assertThat(outline.rows("jvm", " IDLE-9876 ")).map(Row::id).containsExactly("idle-9876");
        assertThat(outline.rows("jvm", "idle"))
                .hasSize(Outline.MOST_SIBLINGS)
                .last()
                .extracting(Row::leftOut)
                .isEqualTo(IDLE_POOLS - Outline.MOST_SIBLINGS);
    }

    private static final class ManyPools implements Outline.Graph<String> {
        private static final Map<String, Severity> TROUBLED = Map.of(
                "rescued", Severity.of(Verdict.FAULTY, () -> new Gauges(0, 8, 5, 4, 4, 100, 100)),
                "rejecting", Severity.of(Verdict.SATURATED, () -> new Gauges(2, 4, 4, 0, 0, 100, 27)));

        private final List<String> probes = new ArrayList<>(List.of("jvm"));

        ManyPools() {
            IntStream.range(0, IDLE_POOLS).forEach(i -> probes.add("idle-" + i));
            probes.addAll(List.of("rescued", "rejecting", "cpu"));
        }

        @Override
        public Collection<String> all() {
            return probes;
        }

        @Override
        public List<String> children(String probe) {
            return probe.equals("jvm") ? probes.subList(1, probes.size()) : List.of();
        }

        @Override
        public List<String> parents(String probe) {
            return probe.equals("jvm") ? List.of() : List.of("jvm");
        }

        @Override
        public String id(String probe) {
            return probe;
        }

        @Override
        public String level(String probe) {
            return Map.of("jvm", "JVM", "cpu", "RESOURCE").getOrDefault(probe, "POOL");
        }

        @Override
        public String state(String probe) {
            return "STARTED";
        }

        @Override
        public String problem(String probe) {
            return "";
        }

        @Override
        public String pool(String probe) {
            return level(probe).equals("POOL") ? probe : "";
        }

        @Override
        public @Nullable Severity severity(String probe) {
            return pool(probe).isEmpty() ? null : TROUBLED.getOrDefault(probe, new Severity(0, Verdict.IDLE));
        }
    }
}
