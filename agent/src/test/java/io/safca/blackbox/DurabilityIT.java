package io.safca.blackbox;

import static io.safca.blackbox.programs.RemoteControlledMXBean.Style.FIXED;
import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.blackbox.programs.Committer;
import io.safca.blackbox.programs.ThreadCounter;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.RemoteMBean;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The journal against real kills and a real second JVM. */
@Tag("slow")
class DurabilityIT {
    private static final Pattern SAVED = Pattern.compile("saved (\\d+)\\.");

    @TempDir
    private Path state;

    /** {@code -Dkills} says how many. Each comes after a seeded number of commits, wherever the JVM is by then. */
    @Test
    void noKillLosesAnAcknowledgedCommitOrLeavesHalfOfOne() throws Exception {
        Random random = new Random(5);
        int acknowledged = 16;
        for (int kill = 0; kill <= Integer.getInteger("kills", 10); kill++) {
            try (ChildProcess jvm = ChildProcess.start(program(Committer.class, agent("state=" + state)))) {
                String[] found = jvm.awaitOutput("found (\\d+ \\d+)\\R").split(" ", -1);
                assertThat(found[1]).as("the other half, after kill " + kill).isEqualTo(found[0]);
                assertThat(Integer.parseInt(found[0]))
                        .as("after kill " + kill)
                        .isBetween(acknowledged, acknowledged + 1);
                int before = Integer.parseInt(found[0]);
                int wanted = before + random.nextInt(60);
                await().pollInterval(Duration.ofMillis(1)).until(() -> lastSaved(jvm, before) >= wanted);
                jvm.kill();
                acknowledged = lastSaved(jvm, before);
                assertThat(Files.notExists(state.resolve("journal")) || Files.size(state.resolve("journal")) < 100_000)
                        .isTrue();
            }
        }
        assertThat(acknowledged).isGreaterThan(100);
    }

    private static int lastSaved(ChildProcess jvm, int otherwise) throws IOException {
        return SAVED.matcher(jvm.out())
                .results()
                .mapToInt(match -> Integer.parseInt(match.group(1)))
                .max()
                .orElse(otherwise);
    }

    @Test
    void aSecondJvmIsRefusedAndKeepsItsKillSwitchUntilItCanTakeOver() throws Exception {
        try (Operator first = new Operator(agent("state=" + state));
                Operator second = new Operator(agent("state=" + state))) {
            first.open("orders", 2, FIXED).set("Ceiling", 9);
            RemoteMBean pool = second.open("orders", 2, FIXED);

            second.jvm.awaitOutput("WARN safca - .*another JVM holds the lock");
            assertThatThrownBy(() -> pool.set("Policy", "tcc"))
                    .rootCause()
                    .hasMessageContaining("another JVM holds the lock");
            second.manager.set("Mode", "observe");
            assertThat(pool.get("Managed")).isEqualTo(false);
            second.awaitEvent("may not outlast a restart");
            first.disconnect();
            first.jvm.kill();
            pool.set("Policy", "tcc");
            assertThat(List.of(pool.get("Ceiling"), pool.get("Policy"))).containsExactly(9, "tcc");
        }
    }

    @Test
    void aDamagedJournalLeavesTheAgentObserving() throws Exception {
        Files.writeString(state.resolve("journal"), "safca-journal 7\n");
        try (ChildProcess jvm =
                ChildProcess.start(program(ThreadCounter.class, agent("architecture=dtc,state=" + state)))) {
            jvm.assertEnds();

            assertThat(jvm.err().lines()).singleElement().asString().contains("mode observe", "is of version \"7\"");
        }
    }
}
