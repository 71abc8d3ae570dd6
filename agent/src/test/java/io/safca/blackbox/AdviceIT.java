package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import io.safca.blackbox.programs.ThreadCounter;
import io.safca.blackbox.programs.Transfers;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hooks that are written as advice, from the built jar. Without them, {@link Transfers} deadlocks under a loan. */
class AdviceIT {
    private static final String LENDS = "architecture=elastic";
    private static final String HEAP = "-Xmx64m";

    @Test
    void aProgramWithNoServerAndNoDataSourceLoadsNoneOfIt() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(ThreadCounter.class, agent(""), HEAP, "-verbose:class"))) {
            jvm.assertEnds();

            assertThat(jvm.out())
                    .containsOnlyOnce("advice.JdbcTypes ")
                    .doesNotContainPattern("net\\.bytebuddy\\.(?!jar\\.asm)");
        }
    }

    @Test
    void theyAreWovenInSilence() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(Transfers.class, agent(LENDS), HEAP))) {
            assertServed(jvm);
            LogLines.assertNoComplaint(jvm.err());
        }
    }

    @Test
    void aLateAttachWeavesTheClassesThatAreLoaded() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(Transfers.class, HEAP))) {
            jvm.awaitOutput("ready");
            VirtualMachine attached = VirtualMachine.attach(jvm.pid());
            try {
                attached.loadAgent(Project.AGENT_JAR.toString(), LENDS);
            } finally {
                attached.detach();
            }

            assertServed(jvm);
        }
    }

    @Test
    @EnabledForJreRange(maxVersion = 23)
    void theyWorkUnderASecurityManagerThatGrantsTheAgentNothing(@TempDir Path folder) throws Exception {
        Path policy = Files.writeString(folder.resolve("policy"), """
                grant codeBase "%s" {
                    permission java.net.SocketPermission "127.0.0.1", "listen,accept,connect";
                    permission java.lang.RuntimePermission "modifyThread";
                };
                """.formatted(
                        JavaCommand.locationOf(Transfers.class).toUri()));
        try (ChildProcess jvm = ChildProcess.start(program(
                Transfers.class,
                agent(LENDS),
                HEAP,
                "-Dguarded=true",
                "-Djava.security.manager=allow",
                "-Djava.security.policy=" + policy))) {
            assertServed(jvm);
        }
    }

    @ParameterizedTest
    @EnabledIfSystemProperty(named = "other.agents", matches = ".+")
    @ValueSource(ints = {0, 1})
    void theyWorkBesideOpenTelemetryWhichAdvisesTheSameClasses(int ourPlace) throws Exception {
        List<String> flags = new ArrayList<>(List.of(
                "-javaagent:" + Path.of(System.getProperty("other.agents"), "opentelemetry-javaagent.jar"),
                "-Xmx256m",
                "-Dotel.instrumentation.jdbc-datasource.enabled=true",
                "-Dotel.traces.exporter=none",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none"));
        flags.add(ourPlace, agent(LENDS));
        try (ChildProcess jvm = ChildProcess.start(program(Transfers.class, flags.toArray(String[]::new)))) {
            assertServed(jvm);
        }
    }

    private static void assertServed(ChildProcess jvm) throws Exception {
        jvm.assertEnds();
        assertThat(jvm.out()).containsPattern("12 served, [123] at once");
        assertThat(jvm.err()).doesNotContain("left alone", "Exception");
    }
}
