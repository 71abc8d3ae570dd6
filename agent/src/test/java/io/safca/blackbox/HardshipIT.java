package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.blackbox.programs.FaultInjector;
import io.safca.blackbox.programs.InjectedFaults;
import io.safca.blackbox.programs.OutOfHeap;
import io.safca.blackbox.programs.OutOfThreads;
import io.safca.blackbox.programs.ThreadCounter;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Project;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When the machine or the agent fails, every task still runs once, and no exception reaches the application. */
@Tag("slow")
class HardshipIT {
    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @ValueSource(strings = {"architecture=dtc", "architecture=elastic"})
    void noThreadCanBeStarted(String options) throws Exception {
        ProcessBuilder command = program(
                OutOfThreads.class,
                agent(options),
                "-Xss256m",
                "-Xmx32m",
                "-XX:CompressedClassSpaceSize=32m",
                "-XX:ReservedCodeCacheSize=32m");
        command.command().addAll(0, List.of("sh", "-c", "ulimit -v 5000000 && exec \"$@\"", "sh"));
        command.environment().put("MALLOC_ARENA_MAX", "1");
        try (ChildProcess jvm = ChildProcess.start(command)) {
            jvm.assertEnds();

            assertThat(jvm.out())
                    .as("the JVM's warning of a loan that failed")
                    .containsSubsequence("out of threads", "Failed to start");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"include=*", "architecture=dtc"})
    void theHeapIsNearlyFull(String options) throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(OutOfHeap.class, agent(options), "-Xmx32m"))) {
            jvm.assertEnds();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"include=*", "architecture=dtc", "architecture=lf", "architecture=elastic"})
    void theAgentsOwnCodeThrows(String options, @TempDir Path folder) throws Exception {
        int faults = Integer.getInteger("faults", 100);
        try (ChildProcess jvm = ChildProcess.start(program(
                InjectedFaults.class,
                "-Xbootclasspath/a:" + ClassFiles.copy(folder.resolve("boot"), FaultInjector.class),
                "-javaagent:" + FaultInjectingJar.copyOfAgent(folder) + "=" + options,
                "-Dfaults=" + faults))) {
            jvm.assertEnds();

            assertThat(jvm.out().lines().distinct()).as("places that threw").hasSizeGreaterThan(10);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pool/WorkerState",
                "pool/source/Receiver",
                "thread/Allocations",
                "pool/Staffing$Source",
                "instrument/adapter/ThreadContext"
            })
    void aClassOfTheTaskPathFailsToLoad(String missing, @TempDir Path folder) throws Exception {
        Path jar = Files.copy(Project.AGENT_JAR, folder.resolve("broken.jar"));
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
            Files.delete(entries.getPath("META-INF/safca/io/safca/" + missing + ".class.isolated"));
        }
        try (ChildProcess jvm =
                ChildProcess.start(program(ThreadCounter.class, "-javaagent:" + jar + "=architecture=dtc"))) {
            jvm.assertEnds();
            assertThat(jvm.err().lines()).allMatch(line -> line.matches("(INFO|WARN) safca - .*"));
        }
    }
}
