package io.safca.console.cli.jvm;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.application.Applications;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import io.safca.testkit.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The console against the built agent, by all three kinds of target. */
class JvmCommandsIT {
    @TempDir
    private static Path folder;

    private static ChildProcess application;
    private static String jmxUrl;
    private static String jolokiaUrl;

    @BeforeAll
    static void start() throws Exception {
        int port = Ports.free();
        Path jmxPasswords = Files.writeString(Files.createTempFile(folder, "jmx", ".password"), "safca sesame");
        String jmx = "-Dcom.sun.management.jmxremote.";
        application = Applications.start(
                agent("jmx-delay=0s,port=0,password-file=" + Files.writeString(folder.resolve("http"), "sesame\n")),
                jmx + "host=127.0.0.1",
                jmx + "port=" + port,
                jmx + "ssl=false",
                jmx + "password.file=" + jmxPasswords,
                jmx + "access.file=" + Files.writeString(folder.resolve("access"), "safca readwrite"));
        jmxUrl = "service:jmx:rmi:///jndi/rmi://127.0.0.1:" + port + "/jmxrmi";
        jolokiaUrl = application.awaitOutput("http://\\S+/jolokia");
        await().until(() -> safca("pools", jmxUrl).out().contains("journal"));
    }

    @AfterAll
    static void stop() throws Exception {
        try (ChildProcess ending = application) {
            ending.assertEnds();
        }
    }

    static List<String> targets() {
        return List.of(application.pid(), jmxUrl, jolokiaUrl);
    }

    @ParameterizedTest
    @MethodSource("targets")
    void theBuiltJarListsThePools(String target) throws Exception {
        Outcome outcome = poolsWithPassword("sesame", target);

        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).containsPattern("journal +SERIAL +HSHA +\\(watched\\)");
    }

    @Test
    void everyRouteGivesTheSameJson() {
        // The rates of an idle pool take a moment to settle.
        await().untilAsserted(() -> {
            Outcome byPid = safca("pools", application.pid(), "--json");
            assertThat(pool(byPid, "orders").get("completed").getAsLong()).isEqualTo(10);
            assertThat(pool(byPid, "journal").get("kind").getAsString()).isEqualTo("SERIAL");
            for (String target : List.of(jmxUrl, jolokiaUrl)) {
                assertThat(pool(safca("pools", target, "--json"), "orders").toString())
                        .isEqualTo(pool(byPid, "orders").toString());
            }
        });
    }

    @ParameterizedTest
    @MethodSource("targets")
    void aSwitchPinsAPoolUntilItIsResumed(String target) throws Exception {
        Outcome switched = safca("switch", target, "orders", "lf", "--for", "10m");
        JsonObject pinned = pool(safca("pools", jmxUrl, "--json"), "orders");
        Outcome resumed = safca("resume", target, "orders", "--json");

        assertThat(switched.exit()).isZero();
        assertThat(switched.out()).contains("orders", "LF");
        assertThat(pinned.get("architecture").getAsString()).isEqualTo("LF");
        assertThat(pinned.get("pinSecondsLeft").getAsLong()).isBetween(500L, 600L);
        assertThat(JsonParser.parseString(resumed.out()).getAsJsonObject().keySet())
                .containsExactly("name", "message");
        assertThat(safca("pools", jmxUrl).out())
                .containsPattern("orders +ORDINARY")
                .doesNotContain(" pin");
    }

    @ParameterizedTest
    @MethodSource("targets")
    void theModeIsShownAndSet(String target) {
        assertThat(safca("mode", target, "Observe").out()).contains("mode is observe");
        assertThat(safca("mode", target, "of").err())
                .isEqualToIgnoringNewLines("safca: mode \"of\" is not one of manage, observe, off; did you mean off?");
        assertThat(safca("mode", jmxUrl, "--json").out()).contains("\"mode\": \"observe\"");
        assertThat(safca("mode", target, "manage").exit()).isZero();
    }

    @Test
    void aRefusalReadsTheSameByEveryRoute() throws Exception {
        Outcome byPid = safca("switch", application.pid(), "journal", "dtc");

        assertThat(byPid.exit()).isEqualTo(1);
        assertThat(byPid.out()).isEmpty();
        assertThat(byPid.err())
                .containsIgnoringCase("serial")
                .doesNotContain("Exception")
                .hasLineCount(1);
        assertThat(safca("switch", jmxUrl, "journal", "dtc")).isEqualTo(byPid);
        assertThat(safca("switch", jolokiaUrl, "journal", "dtc")).isEqualTo(byPid);
    }

    @Test
    void anUnknownPoolOrAPatternListsThePoolsThatExist() throws Exception {
        Outcome outcome = safca("switch", jolokiaUrl, "*", "dtc");

        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.err()).contains("there is no pool '*'", "journal", "orders");
    }

    @Test
    void explainsOnePoolOrAll() throws Exception {
        assertThat(safca("explain", jmxUrl, "orders").out()).contains("orders").doesNotContain("journal");
        assertThat(safca("explain", jolokiaUrl).out()).containsSubsequence("journal", "orders");
    }

    @Test
    void aWrongOrMissingPasswordSaysWhereToGiveIt() throws Exception {
        for (String target : List.of(jmxUrl, jolokiaUrl)) {
            assertThat(ChildProcess.run(JavaCommand.safca("pools", target)).err())
                    .contains("needs a password");
            assertThat(poolsWithPassword("wrong", target).err()).contains("refused the password", "--password-file");
        }
    }

    @Test
    void aJvmWithoutTheAgentIsNamedAsSuch() throws Exception {
        try (ChildProcess bare = Applications.start()) {
            assertThat(safca("pools", bare.pid()).err()).contains("has no SAFCA agent", "safca attach", "-javaagent");
        }
    }

    @Test
    void anAgentThatIsOffSaysSo() throws Exception {
        try (ChildProcess off = Applications.start(agent("mode=off"))) {
            assertThat(safca("pools", off.pid()).out()).contains("mode is off");
        }
    }

    @Test
    void attachingPublishesTheMBeansBeforeTheirDelay() throws Exception {
        try (ChildProcess young = Applications.start(agent("jmx-delay=10m"))) {
            assertThat(safca("pools", young.pid()).out()).contains("orders");
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The other process is cat")
    void aProcessThatIsNoJvmIsLeftAliveAndAnEndedOneIsReported() throws Exception {
        String pid;
        try (ChildProcess other = ChildProcess.start(new ProcessBuilder("cat"))) {
            pid = other.pid();
            assertThat(safca("pools", pid).err()).contains("is not a running JVM");
            assertThat(other.process().isAlive()).isTrue();
        }
        assertThat(safca("pools", pid).err()).contains("there is no process " + pid, "safca attach");
    }

    @Test
    void bothJarsCarryTheLicenceAndTheNotices() throws Exception {
        for (Path jar : List.of(Project.CONSOLE_JAR, Project.AGENT_JAR)) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                assertThat(zip.stream().map(entry -> entry.getName())).contains("META-INF/LICENSE", "META-INF/NOTICE");
            }
        }
    }

    private static Outcome poolsWithPassword(String password, String target) throws Exception {
        return ChildProcess.run(
                JavaCommand.withVariable("SAFCA_PASSWORD", password, JavaCommand.safca("pools", target)));
    }

    private static Outcome safca(String... args) {
        return InProcess.run(Stream.concat(Stream.of(args), Stream.of("--password-file=" + folder.resolve("http")))
                .toArray(String[]::new));
    }

    private static JsonObject pool(Outcome pools, String name) {
        assertThat(pools.err()).isEmpty();
        return JsonParser.parseString(pools.out()).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(pool -> pool.get("name").getAsString().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
