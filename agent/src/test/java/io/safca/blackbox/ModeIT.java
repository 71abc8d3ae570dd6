package io.safca.blackbox;

import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.FIXED;
import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.testkit.RemoteMBean;
import org.junit.jupiter.api.Test;

/** The agent's modes, from the start and as the kill switch. */
class ModeIT {
    private static final String WOVEN = "redefined name=java.util.concurrent.ThreadPoolExecutor";

    @Test
    void offWeavesNothingUntilItIsTurnedOnAndTheKillSwitchReturnsEveryLoan() throws Exception {
        try (Operator operator = new Operator(agent("mode=off,architecture=elastic"), "-Xlog:redefine+class+load")) {
            operator.application.open("early", 2, FIXED);
            operator.application.submit("early", 2, 0);
            assertThat((String[]) operator.jvmProbe().get("Children")).containsExactly("cpu", "memory", "gc");
            assertThat(operator.jvm.out()).doesNotContain(WOVEN);

            operator.manager.set("Mode", "manage");
            operator.jvm.awaitOutput(WOVEN);
            RemoteMBean pool = operator.open("orders", 2, FIXED);
            operator.application.block("orders", 6);
            pool.await("BusyThreads", 6);

            operator.manager.set("Mode", "OFF");
            assertThat(pool.get("Architecture")).isEqualTo("HSHA");
            operator.application.block("orders", 3);
            assertThat(pool.get("QueueLength")).isEqualTo(3);
            operator.application.release("orders");
            pool.await("Completed", 9L);
            operator.manager.await("BorrowedThreads", 0);
            pool.await("Threads", 2);
            operator.jvm.awaitOutput("agent: mode manage -> off by operator: 4 threads on loan");

            operator.manager.set("Mode", "manage");
            assertThat(pool.get("Architecture")).as("the pin has waited").isEqualTo("ELASTIC");
        }
    }

    @Test
    void observeLendsNothingAndSaysWhatItWouldHaveDone() throws Exception {
        try (Operator operator = new Operator(agent("mode=observe,include=*"))) {
            RemoteMBean pool = operator.open("orders", 2, FIXED);
            operator.application.submit("orders", 20_000, 5);

            await().untilAsserted(() -> assertThat(pool.explain())
                    .contains("only watched, because the agent's mode is observe")
                    .containsPattern("policy auto would lend up to \\d+ thread"));
            operator.jvm.awaitOutput("orders: .* by auto: not done");
            assertThat(pool.get("ThreadsCreated")).isEqualTo(2L);
            assertThatThrownBy(() -> pool.call("switchTo", "dtc", 0L))
                    .hasRootCauseMessage(
                            "orders cannot be DTC: the agent's mode is observe (built-in constraint supported-change)");
        }
    }
}
