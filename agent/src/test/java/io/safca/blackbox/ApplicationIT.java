package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.blackbox.programs.ExecutorGuarantees;
import io.safca.blackbox.programs.HungPools;
import io.safca.blackbox.programs.LateLogManager;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that know nothing of the agent: what worked must go on working, and what hung must not. */
class ApplicationIT {
    @ParameterizedTest
    @CsvSource({
        "'', 2, 2",
        "'include=*', 2, 150",
        "'include=*,architecture=hsha', 2, 2",
        "'include=*,architecture=dtc', 150, 150",
        "'include=*,architecture=lf', 1, 149",
        "'include=*,architecture=elastic', 3, 150"
    })
    void theExecutorsPromisesHold(String options, int leastThreads, int mostThreads) throws Exception {
        try (ChildProcess jvm = ChildProcess.start(
                program(ExecutorGuarantees.class, agent(options), "-Dat-once=" + Math.min(3, leastThreads)))) {
            jvm.assertEnds();

            assertThat(Integer.parseInt(jvm.out())).isBetween(leastThreads, mostThreads);
            LogLines.assertNoComplaint(jvm.err());
        }
    }

    @Test
    void theyHoldOnARuntimeWithoutJmx() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(
                ExecutorGuarantees.class,
                agent("architecture=elastic,jmx-delay=0s"),
                "-Dat-once=3",
                "--limit-modules=java.base,java.instrument"))) {
            jvm.assertEnds();

            assertThat(Integer.parseInt(jvm.out())).isGreaterThan(2);
            LogLines.assertNoComplaint(jvm.err());
        }
    }

    /** The delay is long so that a slow machine cannot fail the test; what counts is that nothing else starts logging. */
    @Test
    void aLauncherCanStillChooseItsLogManager(@TempDir Path state) throws Exception {
        Path file = Files.writeString(
                state.resolve("safca.yaml"),
                Files.readString(Project.ROOT.resolve("docs/examples/safca.yaml"))
                        + "  - {name: a, on: gc, log: x}\n  - {name: b, on: task, if: 'probes.gc >= 0', dump: true, cool-down: 1h}");
        try (ChildProcess jvm = ChildProcess.start(
                program(LateLogManager.class, agent("jmx-delay=1m,port=0,config=" + file + ",state=" + state)))) {
            jvm.assertEnds();

            assertThat(jvm.err()).contains("started").doesNotContain("WARN", "failure");
        }
    }

    @Test
    void standstillsEndIfProvenOrIncludedButNotInASerialPool() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(HungPools.class, agent("include=calls")))) {
            jvm.assertEnds();

            assertThat(jvm.out().lines()).containsExactly("nested", "sockets");
        }
    }
}
