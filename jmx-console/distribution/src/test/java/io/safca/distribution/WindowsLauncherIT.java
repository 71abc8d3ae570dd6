package io.safca.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.ChildProcess;
import io.safca.testkit.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The zip archive, unpacked in a path with spaces. With {@code -Dwine.jdk=HOME}, a JDK for Windows, its launcher runs under Wine. */
class WindowsLauncherIT {
    private static final Path ARCHIVE = Path.of(System.getProperty("archive").replace(".tar.gz", ".zip"));

    @TempDir
    private static Path folder;

    private static Path bin;

    @BeforeAll
    static void unpack() throws Exception {
        Path tools = Files.createDirectory(folder.resolve("our tools"));
        String jar = Path.of(System.getProperty("java.home"), "bin", "jar").toString();
        assertThat(ChildProcess.run(new ProcessBuilder(jar, "xf", ARCHIVE.toString()).directory(tools.toFile()))
                        .exit())
                .isZero();
        bin = tools.resolve(ARCHIVE.getFileName().toString().replace(".zip", ""))
                .resolve("bin");
    }

    @Test
    void theScriptsHaveTheLineEndingsThatCmdNeeds() {
        assertThat(bin.resolve("safca.bat")).content().contains("safca-env.bat", "io.safca.console.Safca");
        assertThat(List.of("safca.bat", "safca-env.bat"))
                .allSatisfy(script -> assertThat(bin.resolve(script)).content().doesNotContainPattern("[^\r]\n"));
    }

    @Test
    @EnabledIfSystemProperty(named = "wine.jdk", matches = ".+")
    void argumentsAndTheExitCodePassThroughButOnlyTheConsolesOwnJvmOptionsDo() throws Exception {
        Path jdk = Files.createSymbolicLink(folder.resolve("our jdk"), Path.of(System.getProperty("wine.jdk")));
        ProcessBuilder wine =
                new ProcessBuilder("wine", "cmd", "/c", "safca.bat", "pools", "two words").directory(bin.toFile());
        wine.environment()
                .putAll(Map.of(
                        "WINEDEBUG", "-all",
                        "JAVA_HOME", "Z:" + jdk.toString().replace('/', '\\'),
                        "JAVA_TOOL_OPTIONS", "-javaagent:absent.jar",
                        "JAVA_OPTS", "-Xabsent",
                        "SAFCA_JAVA_OPTS", "-Xmx64m --show-version"));

        Outcome outcome = ChildProcess.run(wine);

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.out() + outcome.err())
                .contains("Runtime Environment", "'two words' is not a pid")
                .doesNotContain("Syntax error");
    }
}
