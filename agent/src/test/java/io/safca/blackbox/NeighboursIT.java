package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Project.agent;
import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.common.ComponentLoader;
import io.opentelemetry.context.Context;
import io.safca.blackbox.programs.DelayedThreadCounter;
import io.safca.blackbox.programs.OwnLibraries;
import io.safca.blackbox.programs.Traced;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.Logger;
import org.slf4j.simple.SimpleServiceProvider;

/** Beside other agents, and beside the application's own copies of the agent's libraries. */
class NeighboursIT {
    /** The folder to which the profile {@code servers} copies the other agents. */
    private static final String AGENTS = "other.agents";

    @ParameterizedTest
    @EnabledIfSystemProperty(named = AGENTS, matches = ".+")
    @CsvSource({"0, dtc", "0, elastic", "1, dtc", "1, elastic"})
    void openTelemetrysContextReachesBorrowedThreads(int ourPlace, String architecture) throws Exception {
        List<String> flags = new ArrayList<>(List.of(
                other("opentelemetry-javaagent.jar"),
                "-Dotel.traces.exporter=none",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none"));
        flags.add(ourPlace, agent("architecture=" + architecture));
        try (ChildProcess jvm = ChildProcess.start(program(
                Traced.class,
                List.of(Span.class, Context.class, ComponentLoader.class),
                flags.toArray(String[]::new)))) {
            jvm.assertEnds();

            assertThat(Integer.parseInt(jvm.out()))
                    .as("threads that ran a task")
                    .isGreaterThan(2);
            assertThat(jvm.err()).doesNotContain("WARN safca", "ERROR", "fault in");
        }
    }

    @Test
    void theApplicationsSlf4jAndByteBuddyAreItsOwn() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(program(
                OwnLibraries.class,
                List.of(Logger.class, SimpleServiceProvider.class, ByteBuddy.class),
                agent("architecture=dtc"),
                "-javaagent:" + JavaCommand.locationOf(ByteBuddyAgent.class),
                "-Dslf4j.provider=" + SimpleServiceProvider.class.getName(),
                "-Dorg.slf4j.simpleLogger.logFile=System.out",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error"))) {
            jvm.assertEnds();

            assertThat(jvm.out().lines())
                    .as("its log line; its advice on each of five tasks; and a thread of ours for each")
                    .containsExactly("[main] ERROR shop - open", "+++++5");
            assertThat(jvm.err()).containsOnlyOnce("INFO safca - SAFCA");
        }
    }

    @ParameterizedTest
    @EnabledIfSystemProperty(named = AGENTS, matches = ".+")
    @CsvSource({"0", "1"})
    void eachJolokiaKeepsItsOwnPortAndRules(int ourPlace, @TempDir Path folder) throws Exception {
        List<String> flags = new ArrayList<>(
                List.of(other("jolokia-agent-jvm-javaagent.jar") + "=host=127.0.0.1,port=0,discoveryEnabled=false"));
        flags.add(
                ourPlace,
                agent("port=0,jmx-delay=0s,password-file=" + Files.writeString(folder.resolve("password"), "sesame")));
        try (ChildProcess jvm = ChildProcess.start(program(DelayedThreadCounter.class, flags.toArray(String[]::new)))) {
            String theirs = jvm.awaitOutput("started with URL (\\S+/jolokia)");
            String ours = jvm.awaitOutput("Jolokia listens on (\\S+)");

            assertThat(get(theirs + "/read/safca:type=Manager/Mode")).contains("\"manage\"");
            assertThat(get(ours + "/read/safca:type=Manager/Mode")).contains("\"manage\"");
            assertThat(get(theirs + "/search/java.lang:*")).contains("type=Memory");
            assertThat(get(ours + "/search/java.lang:*")).doesNotContain("type=Memory");
            assertThat(jvm.out() + jvm.err()).doesNotContain("WARN", "multiple class loaders");
            jvm.assertEnds();
        }
    }

    private static String other(String jar) {
        return "-javaagent:" + Path.of(System.getProperty(AGENTS), jar);
    }

    private static String get(String url) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString("safca:sesame".getBytes(StandardCharsets.UTF_8)))
                .timeout(Waits.LIMIT)
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
    }
}
