package io.safca.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator comes to a JVM that hangs, and has no agent. */
class LateAttachIT {
    @TempDir
    private Path folder;

    @Test
    void thePoolsAreFoundExplainedRescuedAndLeftAsTheyWere() throws Exception {
        try (Jvm hung = new Jvm(folder, Jvm.running(HungApplication.class))) {
            String remedy = "safca set " + hung.pid() + " orders:mode=manage";
            assertThat(Jvm.safca(folder, Map.of(), "attach", hung.pid()).out())
                    .contains("Pools: orders, reports.", "orders is ", "include=orders", remedy)
                    .doesNotContain("reports is ");

            assertThat(Outcome.of("explain", hung.pid(), "orders").out())
                    .containsPattern("3 workers waiting at \\S*HungApplication.post\\(HungApplication.java:\\d+\\)")
                    .contains("held by \"main\"");
            assertThat(hung.awaitOutput("WARN .* the pool is hung .*\\R")).contains("include=orders", remedy);
            assertThat(hung.output()).doesNotContain("health check answered");

            assertThat(Outcome.of("set", hung.pid(), "orders:mode=manage").exit())
                    .isZero();
            hung.awaitOutput("health check answered");

            assertThat(Outcome.of("mode", hung.pid(), "off").exit()).isZero();
            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(
                            () -> assertThat(Outcome.of("pools", hung.pid()).out())
                                    .containsPattern("orders +ORDINARY +HSHA +\\(watched\\) +\\w+ +3 +0 "));
            hung.tell("load");
            assertThat(hung.awaitOutput(".* rejected\\R")).startsWith("3 threads, 2 queued, 2 rejected");
        }
    }

    @Test
    void anObserverSaysWhatIsWrongAndLendsNothing() throws Exception {
        try (Jvm hung = new Jvm(folder, Jvm.running(HungApplication.class))) {
            assertThat(Outcome.of("attach", hung.pid(), "mode=observe").exit()).isZero();

            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(() -> assertThat(
                                    Outcome.of("explain", hung.pid(), "orders").out())
                            .contains("orders is FAULTY", "3 busy, 0 borrowed", "1 task queued", "would lend"));
            assertThat(hung.output()).doesNotContain("health check answered");
        }
    }
}
