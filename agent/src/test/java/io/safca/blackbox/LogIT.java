package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.blackbox.programs.ThreadCounter;
import io.safca.blackbox.programs.ThreadGroups;
import io.safca.blackbox.programs.WorkerGroups;
import io.safca.testkit.ChildProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the application sees of the agent's log and threads. */
class LogIT {
    @Test
    void theLogGoesToItsFileAndTheThreadsToTheirGroup(@TempDir Path folder) throws Exception {
        Path config = Files.writeString(folder.resolve("safca.yaml"), "log: safca.log\n");
        Path log = folder.resolve("safca.log");
        try (ChildProcess jvm =
                ChildProcess.start(program(ThreadGroups.class, agent("port=0,jmx-delay=0,config=" + config)))) {
            await().untilAsserted(() -> assertThat(log).content().contains("INFO safca - Jolokia listens"));
            Files.writeString(config, "celing: 4\n");
            await().untilAsserted(() -> assertThat(log).content().containsPattern("WARN safca - \\S+ agent: refusal"));
            jvm.assertEnds();

            assertThat(jvm.err()).isEmpty();
            assertThat(jvm.out().lines())
                    .contains("active 1", "safca: safca-loop", "safca: safca-http-deadlines", "safca: HTTP-Dispatcher");
        }
    }

    /** The loan begins after the last task has come, so no thread of the application's is there to start the workers. */
    @Test
    void borrowedThreadsStayInTheApplicationsGroup(@TempDir Path folder) throws Exception {
        Path config = Files.writeString(folder.resolve("safca.yaml"), "policy: manual\n");
        try (ChildProcess jvm = ChildProcess.start(program(WorkerGroups.class, agent("config=" + config)))) {
            jvm.awaitOutput("submitted");
            Files.writeString(config, "pools: {orders: {architecture: elastic}}\n");
            jvm.assertEnds();

            assertThat(jvm.out()).isEqualTo("[main]");
        }
    }

    @Test
    void offPrintsNothingButABadOption() throws Exception {
        assertThat(stderr("log=off,architecture=dtc", "5")).isEmpty();
        assertThat(stderr("log=OFF,celing=4", "2")).startsWith("WARN").contains("celing");
    }

    @Test
    void aFileThatCannotBeWrittenCostsOnlyAWarning(@TempDir Path folder) throws Exception {
        assertThat(stderr("architecture=dtc,log=" + folder, "5"))
                .contains("WARN safca - log " + folder + " cannot be written", "started: mode=manage");
    }

    private static String stderr(String options, String threads) throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(ThreadCounter.class, agent(options)))) {
            jvm.assertEnds();
            assertThat(jvm.out()).isEqualTo(threads);
            return jvm.err();
        }
    }
}
