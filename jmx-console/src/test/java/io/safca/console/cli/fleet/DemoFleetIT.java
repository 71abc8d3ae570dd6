package io.safca.console.cli.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.InProcess;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import io.safca.testkit.Waits;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The demo's fleet, seen through its peer as a new user would. */
@Tag("slow")
class DemoFleetIT {
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows runs no shutdown hook when a process is ended")
    void itsPeerShowsOneIncidentForAllNodesAndHasTheKillSwitch() throws Exception {
        try (ChildProcess demo = ChildProcess.start(JavaCommand.java(
                "-Xmx128m", "-jar", Project.DEMO_JAR.toString(), "fleet", "--port=0", "--nodes=2", "--for=5m"))) {
            Path password = Path.of(demo.awaitOutput("--password-file '(.*)'"));
            try {
                String peer = demo.awaitOutput("--peer (\\S+)");
                String login = "--password-file=" + password;

                Waits.await()
                        .pollInterval(Duration.ofSeconds(1))
                        .untilAsserted(() -> assertThat(
                                        InProcess.run("incidents", peer, login).out())
                                .contains("Nodes: 2 with this cause (web-1, web-2)", "DatabaseClient"));

                assertThat(InProcess.run("mode", peer, "off", login).exit()).isZero();
                assertThat(InProcess.run("mode", peer + "/nodes/web-2/jolokia", login)
                                .out())
                        .contains("off");
            } finally {
                demo.terminate();
            }
            assertThat(password.getParent()).doesNotExist();
        }
    }
}
