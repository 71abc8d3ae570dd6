package io.safca.console.agent;

import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.application.Applications;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loading the agent into a running JVM, and each reason why that cannot be done. */
class AttachIT {
    @TempDir
    private Path folder;

    @Test
    void withNoPidTheJvmsAreListed() throws Exception {
        try (ChildProcess jvm = Applications.start()) {
            assertThat(ChildProcess.run(JavaCommand.safca("attach")).out())
                    .containsPattern("(?m)^ *" + jvm.pid() + "  io.safca.console.application.SampleApplication$")
                    .doesNotContain("safca.jar attach");
            assertThat(JsonParser.parseString(InProcess.run("attach", "--json").out())
                            .getAsJsonArray())
                    .contains(JsonParser.parseString(
                            "{pid: " + jvm.pid() + ", command: io.safca.console.application.SampleApplication}"));
        }
    }

    @Test
    void aBadOptionCanBeMendedAndAttachingTwiceChangesNothing() throws Exception {
        try (ChildProcess jvm = Applications.start()) {
            assertRefused(
                    InProcess.run("attach", jvm.pid(), "policy=fastest"), "policy \"fastest\" is not one of auto");
            assertRefused(InProcess.run("attach", jvm.pid(), "exclude=" + "x".repeat(1024)), "1024 bytes");

            assertThat(InProcess.run("attach", jvm.pid(), "mode=observe", "ceiling=4x,budget=7")
                            .out())
                    .contains("Attached to process " + jvm.pid(), "mode=observe, policy=auto, ceiling=4x, budget=7");
            Outcome again = InProcess.run("attach", jvm.pid(), "mode=manage");

            assertThat(again.exit()).isZero();
            assertThat(again.out()).contains("already runs", "options were ignored");
            assertThat(InProcess.run("mode", jvm.pid()).out()).contains("observe");
            jvm.awaitOutput("started: ");
            assertThat(jvm.output()).containsOnlyOnce("started: ").doesNotContain("Exception");
            jvm.assertEnds();
        }
    }

    @Test
    void anAgentThatWasThereFromTheStartStays() throws Exception {
        Path copy = Files.copy(Project.AGENT_JAR, folder.resolve("another copy.jar"));
        try (ChildProcess jvm = Applications.start(agent(""))) {
            assertThat(InProcess.run("attach", jvm.pid(), "--agent", copy.toString(), "--json")
                            .out())
                    .contains("\"started\": false", "\"orders\"");
        }
    }

    @Test
    void theJarIsFoundBesideTheConsoleAndAnyOtherIsRefused() throws Exception {
        Path console = Files.copy(
                Project.CONSOLE_JAR,
                Files.createDirectory(folder.resolve("our tools")).resolve("safca.jar"));
        try (ChildProcess jvm = Applications.start()) {
            ProcessBuilder attach = JavaCommand.java("-jar", console.toString(), "attach", jvm.pid());
            assertRefused(ChildProcess.run(attach), "cannot find the agent's jar");
            assertRefused(InProcess.run("attach", jvm.pid(), "--agent", "absent.jar"), "absent.jar does not exist");
            assertRefused(InProcess.run("attach", jvm.pid(), "--agent", "pom.xml"), "cannot be read as a jar");
            assertRefused(
                    InProcess.run("attach", jvm.pid(), "--agent", console.toString()), "is not the SAFCA agent's");

            Files.copy(Project.AGENT_JAR, console.resolveSibling("safca-agent.jar"));
            assertThat(ChildProcess.run(attach).out()).contains("Attached");
        }
    }

    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @CsvSource({
        "-XX:+DisableAttachMechanism, has attaching disabled",
        "-XX:+DisableAttachMechanism -XX:-UsePerfData, has attaching disabled",
        "-XX:-EnableDynamicAgentLoading, has dynamic loading of agents disabled"
    })
    void aJvmThatForbidsItIsNamedAsSuch(String flags, String cause) throws Exception {
        try (ChildProcess jvm = Applications.start(flags.split(" "))) {
            assertRefused(InProcess.run("attach", jvm.pid()), cause);
            assertThat(jvm.output()).doesNotContain("thread dump");
        }
    }

    @Test
    void aJvmWithoutJmxStillGetsTheAgent() throws Exception {
        try (ChildProcess jvm = Applications.start("--limit-modules=java.base")) {
            Outcome outcome = InProcess.run("attach", jvm.pid(), "--timeout=5s");

            assertThat(outcome.exit()).isZero();
            assertThat(outcome.out()).contains("Attached", "cannot be listed", "java.management");
        }
    }

    @Test
    void aConsoleOnARuntimeThatIsNoJdkSaysSo() throws Exception {
        assertRefused(
                ChildProcess.run(
                        JavaCommand.java("--limit-modules=java.se", "-jar", Project.CONSOLE_JAR.toString(), "attach")),
                "run safca on a JDK");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anotherUsersJvmIsNamedAsSuch() throws Exception {
        assumeTrue(
                System.getProperty("user.name").equals("root") && Files.exists(Path.of("/usr/bin/setpriv")),
                "only root can run the console as another user");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.copy(Project.AGENT_JAR, folder.resolve("safca-agent.jar"));
        Path console = Files.copy(Project.CONSOLE_JAR, folder.resolve("safca.jar"));
        try (ChildProcess jvm = Applications.start()) {
            ProcessBuilder attach =
                    JavaCommand.java("-XX:-UsePerfData", "-jar", console.toString(), "attach", jvm.pid());
            attach.command().addAll(0, List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));

            assertRefused(ChildProcess.run(attach.directory(folder.toFile())), "belongs to another user, root");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk8.home", "jdk11.home"})
    void anOldJvmIsNamedAsSuchAndLoadsNothing(String property) throws Exception {
        String home = System.getProperty(property);
        assumeTrue(home != null, "needs -D" + property);
        Path source = Files.writeString(folder.resolve("Old.java"), """
                public class Old {
                    public static void main(String[] args) throws Exception {
                        System.out.println("ready");
                        System.in.read();
                    }
                }
                """);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "--release=8", "-Xlint:none", source.toString()))
                .isZero();
        ProcessBuilder old = JavaCommand.on(Path.of(home), List.of("-Xmx64m", "-cp", folder.toString(), "Old"));

        try (ChildProcess jvm = Applications.start(old)) {
            assertRefused(InProcess.run("attach", jvm.pid()), "which is too old");
            assertThat(jvm.output()).isEqualToIgnoringNewLines("ready");
        }
    }

    private static void assertRefused(Outcome outcome, String cause) {
        assertThat(outcome.err()).contains(cause).hasLineCount(1);
        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
    }
}
