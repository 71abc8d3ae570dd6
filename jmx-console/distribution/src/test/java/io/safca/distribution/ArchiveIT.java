package io.safca.distribution;

import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout in a path with spaces, and used through a link to a link. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launcher needs sh")
class ArchiveIT {
    private static final Path ARCHIVE = Path.of(System.getProperty("archive"));
    private static final String JAVA_HOME = System.getProperty("java.home");

    @TempDir
    private static Path folder;

    private static Path home;
    private static Path safca;

    @BeforeAll
    static void unpack() throws Exception {
        Path tools = Files.createDirectory(folder.resolve("our tools"));
        assertThat(run(Map.of(), Path.of("tar"), "-xzf", ARCHIVE.toString(), "-C", tools.toString())
                        .exit())
                .isZero();
        home = tools.resolve(ARCHIVE.getFileName().toString().replace(".tar.gz", ""));
        Path relative = Files.createSymbolicLink(tools.resolve("a link"), tools.relativize(home.resolve("bin/safca")));
        safca = Files.createSymbolicLink(folder.resolve("safca"), relative);
    }

    @Test
    void itHasTheJarsTheExamplesAndTheLicences() {
        assertThat(List.of(
                        "lib/safca.jar",
                        "lib/safca-agent.jar",
                        "lib/safca-policy-api.jar",
                        "examples/safca.yaml",
                        "docs/guide/install.md",
                        "LICENSE",
                        "NOTICE"))
                .allSatisfy(file -> assertThat(home.resolve(file)).isNotEmptyFile());
    }

    @Test
    void itAttachesToAJvmAndSwitchesAPool() throws Exception {
        try (ChildProcess application = ChildProcess.start(JavaCommand.program(Application.class, "-Xmx256m"))) {
            String pid = application.pid();
            assertThat(threadsOfFiveTasks(application)).containsOnly("orders-1", "orders-2");

            assertThat(safca("attach", pid)).contains("Attached to process " + pid);
            await().until(() -> safca("pools", pid).contains("orders"));
            assertThat(safca("switch", pid, "orders", "dtc")).contains("DTC");

            await().untilAsserted(() ->
                    assertThat(threadsOfFiveTasks(application)).hasSize(5).doesNotContain("orders-1", "orders-2"));
        }
    }

    @Test
    void itPredictsWithTheLibrariesThatItBundles() throws Exception {
        assertThat(safca("predict", "--arrival-rate=5", "--run-time=exp:1s", "--threads=9", "--tasks=10000", "--json"))
                .contains("\"meanResponseMillis\"", "\"settled\": true");
    }

    @Test
    void argumentsAndTheExitCodePassThroughButTheApplicationsJvmOptionsDoNot() throws Exception {
        Outcome outcome = run(Map.of("JAVA_TOOL_OPTIONS", "-javaagent:absent.jar"), safca, "pools", "two words *");

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).startsWith("safca: ").contains("'two words *' is not a pid");
    }

    @Test
    void theConsolesOwnJvmOptionsDo() throws Exception {
        assertThat(run(Map.of("SAFCA_JAVA_OPTS", "-Xmx64m --show-version"), safca, "--version")
                        .out())
                .contains("Runtime Environment")
                .containsPattern("safca \\d+\\.\\d+");
    }

    @Test
    void aMissingOrOldJavaAndAStrayLauncherSayWhatToDo() throws Exception {
        Path old = Files.createDirectories(folder.resolve("old/bin")).getParent();
        Map<String, String> environment = Map.of("JAVA_HOME", old.toString());
        assertRefused(run(environment, safca), "JAVA_HOME has no bin/java");

        Path copy = Files.copy(home.resolve("bin/safca"), old.resolve("bin/java"));
        assertRefused(run(Map.of(), copy), "link to it instead of copying it");

        for (String version : List.of("1.8.0_402", "11.0.2", "16")) {
            Files.writeString(old.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
            assertRefused(run(environment, safca), "is older than Java 17");
        }
    }

    private static void assertRefused(Outcome outcome, String message) {
        assertThat(outcome.exit()).isOne();
        assertThat(outcome.err()).contains(message).hasLineCount(1);
    }

    private static Set<String> threadsOfFiveTasks(ChildProcess application) throws IOException {
        long before = application.out().lines().count();
        for (int i = 1; i <= 5; i++) {
            long lines = before + i;
            application.tell("");
            Waits.until(
                    "a task's thread",
                    () -> application.out().chars().filter(c -> c == '\n').count() == lines);
        }
        return application.out().lines().skip(before).collect(Collectors.toSet());
    }

    private static String safca(String... args) throws IOException, InterruptedException {
        Outcome outcome = run(Map.of(), safca, args);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.exit()).isZero();
        return outcome.out();
    }

    private static Outcome run(Map<String, String> environment, Path program, String... args)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(program.toString()).directory(folder.toFile());
        builder.command().addAll(List.of(args));
        builder.environment().keySet().removeIf(name -> name.startsWith("SAFCA_") || name.equals("JAVA_TOOL_OPTIONS"));
        builder.environment().put("JAVA_HOME", JAVA_HOME);
        builder.environment().putAll(environment);
        return ChildProcess.run(builder);
    }
}
