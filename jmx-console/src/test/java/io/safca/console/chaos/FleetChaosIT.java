package io.safca.console.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a {@link ChaosRun} for each seed, in namespaces of its own. Every process's log stays in {@code target/chaos}. */
@Tag("slow")
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs namespaces and nftables")
class FleetChaosIT {
    private static final int ROUNDS = Integer.getInteger("chaos.rounds", Fault.Kind.values().length);

    static LongStream seeds() {
        return LongStream.iterate(Long.getLong("chaos.seed", 1), seed -> seed + 1)
                .limit(Integer.getInteger("chaos.seeds", 1));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theFleetKeepsItsPromisesUnderFaults(long seed) throws Exception {
        Path runs = Files.createDirectories(Project.ROOT.resolve("jmx-console/target/chaos"));
        Path folder = Files.createTempDirectory(runs, "seed-" + seed + "-");
        ProcessBuilder command = JavaCommand.java(
                "-Xmx256m",
                Network.NO_PERF_DATA,
                "-Dproject.root=" + Project.ROOT,
                "-cp",
                System.getProperty("java.class.path"),
                ChaosRun.class.getName(),
                folder.toString(),
                Long.toString(seed),
                Integer.toString(ROUNDS));

        try (ChildProcess run = ChildProcess.start(Network.isolated(command), folder.resolve("run.log"))) {
            int exit = run.awaitExit(Duration.ofMinutes(10 + 2L * ROUNDS));

            assertThat(exit).as("%s%nThe logs are in %s", run.output(), folder).isZero();
            System.out.println(run.awaitOutput("(?m)^Seed .*"));
        }
    }
}
