package io.safca.console.agent;

import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.InProcess;
import io.safca.console.application.Applications;
import io.safca.console.application.HungApplication;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import org.junit.jupiter.api.Test;

/** An operator comes to a JVM that hangs, and has no agent. */
class LateAttachIT {

    @Test
    void thePoolsAreFoundExplainedRescuedAndLeftAsTheyWere() throws Exception {
        try (ChildProcess hung = Applications.start(HungApplication.class)) {
            String remedy = "safca set " + hung.pid() + " orders:mode=manage";
            assertThat(ChildProcess.run(JavaCommand.safca("attach", hung.pid())).out())
                    .contains("Pools: orders, reports.", "orders is ", "include=orders", remedy)
                    .doesNotContain("reports is ");

            assertThat(InProcess.run("explain", hung.pid(), "orders").out())
                    .containsPattern("3 workers waiting at \\S*HungApplication.post\\(HungApplication.java:\\d+\\)")
                    .contains("held by \"main\"");
            assertThat(hung.awaitOutput("WARN .* the pool is hung .*\\R")).contains("include=orders", remedy);
            assertThat(hung.output()).doesNotContain("health check answered");

            assertThat(InProcess.run("set", hung.pid(), "orders:mode=manage").exit())
                    .isZero();
            hung.awaitOutput("health check answered");

            assertThat(InProcess.run("mode", hung.pid(), "off").exit()).isZero();
            await().untilAsserted(
                            () -> assertThat(InProcess.run("pools", hung.pid()).out())
                                    .containsPattern("orders +ORDINARY +HSHA +\\(watched\\) +\\w+ +3 +0 "));
            hung.tell("load");
            assertThat(hung.awaitOutput("(?m)^\\d+ threads, .* rejected\\R"))
                    .startsWith("3 threads, 2 queued, 2 rejected");
        }
    }

    @Test
    void anObserverSaysWhatIsWrongAndLendsNothing() throws Exception {
        try (ChildProcess hung = Applications.start(HungApplication.class)) {
            assertThat(InProcess.run("attach", hung.pid(), "mode=observe").exit())
                    .isZero();

            await().untilAsserted(() -> assertThat(
                            InProcess.run("explain", hung.pid(), "orders").out())
                    .contains("orders is FAULTY", "3 busy, 0 borrowed", "1 task queued", "would lend"));
            assertThat(hung.output()).doesNotContain("health check answered");
        }
    }
}
