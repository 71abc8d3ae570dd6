package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.safca.blackbox.programs.StuckJobs;
import io.safca.testkit.ChildProcess;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scheduled pools and {@code ForkJoinPool}s, whose internals differ from one JDK to the next. The program checks their contracts. */
class StuckJobsIT {
    @ParameterizedTest
    @ValueSource(strings = {"java.home", "jdk21.home"})
    void includedPoolsGetReplacementsAndTheOthersSayWhatHoldsThemUp(String jdk) throws Exception {
        assumeTrue(System.getProperty(jdk) != null, "needs -D" + jdk);
        ProcessBuilder command = program(
                StuckJobs.class,
                agent("include=*commonPool*;full;one-spare;timer;nightly"),
                "-Xmx128m",
                "-Djava.util.concurrent.ForkJoinPool.common.parallelism=2");
        command.command().set(0, Path.of(System.getProperty(jdk), "bin", "java").toString());
        try (ChildProcess jvm = ChildProcess.start(command)) {
            jvm.awaitOutput("rescued");
            jvm.awaitOutput("left-out: advice .*hung.*include=left-out,");
            jvm.awaitOutput("left-out-timer: advice .*hung.*include=left-out-timer,");
            jvm.awaitOutput("full: threads 2 .*; but the ForkJoinPool has as many threads as its own maximum allows");
            jvm.awaitOutput("full: incident .*stuck workers");
            jvm.awaitOutput("nightly: incident .*stuck workers at StuckJobs.exportReports from StuckJobs.java");
            jvm.assertEnds();
            assertThat(jvm.err()).doesNotContain("fault", "full: threads 2 ->");
        }
    }
}
