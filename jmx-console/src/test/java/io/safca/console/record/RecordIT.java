package io.safca.console.record;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.InProcess;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.application.Applications;
import io.safca.console.connection.Login;
import io.safca.console.connection.Target;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Outcome;
import io.safca.testkit.Ports;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The built console records a real agent, and is stopped in each way that a recording ends. */
class RecordIT {

    @TempDir
    private static Path folder;

    private static ChildProcess application;

    @BeforeAll
    static void start() throws IOException {
        application = Applications.start(agent("jmx-delay=0s"));
        await().until(() -> InProcess.run("pools", application.pid()).out().contains("orders"));
    }

    @AfterAll
    static void stop() throws Exception {
        try (ChildProcess ending = application) {
            ending.assertEnds();
        }
    }

    @Test
    void aTimedRecordingBecomesAPageAndIsNotOverwritten() throws Exception {
        Path file = folder.resolve("timed.jsonl");
        String[] command = {"record", application.pid(), "--for=200ms", "--interval=100ms", "--output=" + file};

        assertThat(InProcess.run(command).out()).contains("Saved");
        String saved = Files.readString(file);
        Outcome report = ChildProcess.run(JavaCommand.safca("report", file.toString()));

        assertThat(report.out()).containsPattern("orders +Too little work");
        assertThat(report.err()).doesNotContain("interrupted");
        assertThat(InProcess.run(command).err()).contains("exists", "--force");
        assertThat(file).hasContent(saved);
    }

    @Test
    void aRunningJvmGivesAPageWithNoRecording() {
        Path page = folder.resolve("live.html");

        await().untilAsserted(() -> assertThat(InProcess.run("report", application.pid(), "--force", "--output=" + page)
                        .out())
                .contains("orders"));

        assertThat(page).content().contains("process " + application.pid(), "<h2>orders</h2>", "\"arrived\":[null,");
    }

    /** Java handles SIGTERM as it does Ctrl-C. Windows has no such signal. */
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There is no SIGTERM there")
    void aSignalEndsItInOrderWithTheSwitchesItSaw() throws Exception {
        Path file = folder.resolve("stopped.jsonl");
        try (ChildProcess recorder = recording(application, file)) {
            InProcess.run("switch", application.pid(), "orders", "elastic");
            await().until(() -> Files.readString(file).contains("\"to\":\"ELASTIC\""));
            recorder.terminate();
            assertThat(recorder.output()).contains("safca report");
        }

        Recording read = RecordingReader.read(file);
        assertThat(read.warnings()).isEmpty();
        assertThat(read.events()).extracting(RecordedEvent::to).contains("ELASTIC");
    }

    @Test
    void aKilledRecordingOpens() throws Exception {
        Path file = folder.resolve("killed.jsonl");
        try (ChildProcess recorder = recording(application, file)) {
            recorder.kill();
        }

        Recording read = RecordingReader.read(file);
        assertThat(read.pools()).extracting(PoolHistory::name).contains("orders");
        assertThat(read.warnings()).anyMatch(warning -> warning.contains("interrupted"));
    }

    @Test
    void theEndOfTheApplicationEndsItAndKeepsTheSamples() throws Exception {
        Path file = folder.resolve("orphaned.jsonl");
        try (ChildProcess brief = Applications.start(agent("jmx-delay=0s"));
                ChildProcess recorder = recording(brief, file)) {
            brief.assertEnds();
            assertThat(recorder.awaitExit()).isEqualTo(1);
        }

        assertThat(RecordingReader.read(file).warnings())
                .singleElement()
                .asString()
                .contains("ended early");
    }

    @Test
    void theEventsOfAJvmThatRestartsAtTheSameAddressAreAllSavedOnce() throws Exception {
        String options = "jmx-delay=0s,port=" + Ports.free() + ",password-file="
                + Files.writeString(folder.resolve("password"), "sesame");
        Path file = folder.resolve("restarted.jsonl");
        RecordingWriter writer = new RecordingWriter(new OutputFile(file, false), "test", 0);
        PoolRecorder recorder = null;
        for (String ceiling : List.of("7", "9")) {
            try (ChildProcess jvm = Applications.start(agent(options))) {
                RemoteAgent agent = RemoteAgent.connect(
                        Target.parse(jvm.awaitOutput("http://\\S+/jolokia")),
                        new Login("safca", "sesame"),
                        Waits.LIMIT);
                recorder = recorder == null ? new PoolRecorder(agent) : recorder;
                agent.manage(manager -> manager.reconfigure("orders:ceiling=" + ceiling));
                recorder.run(writer, Duration.ofMillis(10), Duration.ofMillis(20));
            }
        }
        writer.end(null);

        assertThat(RecordingReader.read(file).events())
                .filteredOn(event -> event.subject().equals("ceiling"))
                .extracting(RecordedEvent::to)
                .containsExactly("7", "9");
    }

    @Test
    void predictTakesALivePoolsSettings() throws Exception {
        Outcome outcome = ChildProcess.run(JavaCommand.safca(
                "predict",
                application.pid(),
                "orders",
                "--arrival-rate=1",
                "--run-time=exp:1s",
                "--architecture=elastic",
                "--threads=2,20",
                "--tasks=10000"));

        assertThat(outcome.out())
                .containsPattern("2\\.\\.16 +unbounded +ELASTIC")
                .contains("20..160");
        assertThat(InProcess.run("predict", application.pid(), "orders", "--watch=10ms")
                        .err())
                .contains("give --arrival-rate");
    }

    /** Starts the console, and waits until it has saved the pool. */
    private static ChildProcess recording(ChildProcess target, Path file) throws IOException {
        ChildProcess recorder =
                ChildProcess.start(JavaCommand.safca("record", target.pid(), "--interval=100ms", "-o=" + file));
        try {
            await().until(() -> Files.exists(file) && Files.readString(file).matches("(?s).*\"orders\".*\n.*"));
            return recorder;
        } catch (RuntimeException e) {
            recorder.close();
            throw e;
        }
    }
}
