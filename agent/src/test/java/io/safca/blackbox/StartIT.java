package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.AGENT_JAR;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.blackbox.programs.ThreadCounter;
import io.safca.testkit.ChildProcess;
import java.io.DataInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar, and what a user sees as a JVM starts with it. */
class StartIT {
    private static final String UNTOUCHED = "2";
    private static final String THREAD_PER_TASK = "5";

    @Test
    void itPrintsOneLineAndTheJvmNone() throws Exception {
        assertThat(run(UNTOUCHED, Map.of(), agent("")))
                .singleElement()
                .asString()
                .matches("INFO safca - SAFCA \\d\\S+ started: mode=manage, policy=auto, ceiling=8x, budget=1000");
    }

    @Test
    void theJarWorksUnderAnyName(@TempDir Path folder) throws Exception {
        Path copy = Files.copy(AGENT_JAR, folder.resolve("our agent #2+1%.zip"));

        assertThat(run(THREAD_PER_TASK, Map.of(), "-javaagent:" + copy + "=architecture=dtc"))
                .singleElement()
                .asString()
                .contains("started");
    }

    @Test
    void aBadOptionCostsOneLineAndTheAgentOnlyObserves() throws Exception {
        assertThat(run(UNTOUCHED, Map.of(), agent("architecture=dtc,policy=fastest")))
                .singleElement()
                .asString()
                .startsWith("WARN")
                .contains(
                        "mode observe", "policy \"fastest\"", "auto, safca-q, safca-a, safca-b, safca-r, tcc, manual");
    }

    @Test
    void theArgumentBeatsPropertiesWhichBeatTheEnvironment() throws Exception {
        Map<String, String> environment =
                Map.of("SAFCA_ARCHITECTURE", "lf", "SAFCA_CEILING", "11", "SAFCA_BUDGET", "12");

        assertThat(run(
                        THREAD_PER_TASK,
                        environment,
                        agent("architecture=DTC"),
                        "-Dsafca.architecture=HS/HA",
                        "-Dsafca.ceiling=21"))
                .singleElement()
                .asString()
                .endsWith("architecture=DTC, ceiling=21, budget=12");
    }

    @Test
    void aSecondCopyStandsDown() throws Exception {
        assertThat(run(UNTOUCHED, Map.of(), agent(""), agent("architecture=dtc")))
                .hasSize(2)
                .last()
                .asString()
                .contains("already running");
    }

    @Test
    void theApplicationSeesOnlyTheEntryPointWhichLoadsOnJava8() throws Exception {
        try (ZipFile jar = new ZipFile(AGENT_JAR.toFile())) {
            assertThat(jar.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> !name.matches("META-INF/safca/.*\\.isolated")))
                    .containsExactlyInAnyOrder(
                            "META-INF/MANIFEST.MF",
                            "META-INF/LICENSE",
                            "META-INF/NOTICE",
                            "io/safca/bootstrap/SafcaAgent.class",
                            "io/safca/bootstrap/IsolatedLoader.class");
            try (var in =
                    new DataInputStream(jar.getInputStream(jar.getEntry("io/safca/bootstrap/SafcaAgent.class")))) {
                in.skipNBytes(6);
                assertThat(in.readUnsignedShort()).as("class file version").isEqualTo(52);
            }
        }
    }

    /** Returns the lines on stderr. */
    private static List<String> run(String threads, Map<String, String> environment, String... flags) throws Exception {
        ProcessBuilder command = program(ThreadCounter.class, flags);
        command.environment().putAll(environment);
        try (ChildProcess jvm = ChildProcess.start(command)) {
            jvm.assertEnds();
            assertThat(jvm.out()).as("threads that ran a task").isEqualTo(threads);
            return jvm.err().lines().toList();
        }
    }
}
