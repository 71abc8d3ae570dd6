package io.safca.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.safca.console.connection.Login;
import io.safca.console.connection.RemoteAgent;
import io.safca.console.connection.Target;
import io.safca.console.record.Event;
import io.safca.console.record.NewFile;
import io.safca.console.record.PoolHistory;
import io.safca.console.record.Recorder;
import io.safca.console.record.Recording;
import io.safca.console.record.RecordingReader;
import io.safca.console.record.RecordingWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The built console records a real agent, and is stopped in each way that a recording ends. */
class RecordIT {
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(60);

    @TempDir
    private static Path folder;

    private static Jvm application;

    @BeforeAll
    static void start() throws IOException {
        application = new Jvm(folder, Jvm.agent("jmx-delay=0s"));
        await().atMost(LONG_ENOUGH)
                .until(() -> Outcome.of("pools", application.pid()).out().contains("orders"));
    }

    @AfterAll
    static void stop() throws IOException {
        application.close();
    }

    @Test
    void aTimedRecordingBecomesAPageAndIsNotOverwritten() throws Exception {
        Path file = folder.resolve("timed.jsonl");
        String[] command = {"record", application.pid(), "--for=200ms", "--interval=100ms", "--output=" + file};

        assertThat(Outcome.of(command).out()).contains("Saved");
        String saved = Files.readString(file);
        Outcome report = Jvm.safca(folder, Map.of(), "report", file.toString());

        assertThat(report.out()).containsPattern("orders +Too little work");
        assertThat(report.err()).doesNotContain("interrupted");
        assertThat(Outcome.of(command).err()).contains("exists", "--force");
        assertThat(file).hasContent(saved);
    }

    /** Java handles the SIGTERM of {@code destroy} as it does Ctrl-C. Windows has no such signal. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSignalEndsItInOrderWithTheSwitchesItSaw() throws Exception {
        Path file = folder.resolve("stopped.jsonl");
        Process recorder = recording(application, file);
        try {
            Outcome.of("switch", application.pid(), "orders", "elastic");
            await().atMost(LONG_ENOUGH).until(() -> Files.readString(file).contains("\"to\":\"ELASTIC\""));
            recorder.destroy();
            await().atMost(LONG_ENOUGH).until(() -> !recorder.isAlive());
        } finally {
            recorder.destroyForcibly();
        }

        Recording read = RecordingReader.read(file);
        assertThat(read.warnings()).isEmpty();
        assertThat(read.events()).extracting(Event::to).contains("ELASTIC");
        assertThat(log(file)).content().contains("safca report");
    }

    @Test
    void aKilledRecordingOpens() throws Exception {
        Path file = folder.resolve("killed.jsonl");
        recording(application, file).destroyForcibly().waitFor();

        Recording read = RecordingReader.read(file);
        assertThat(read.pools()).extracting(PoolHistory::name).contains("orders");
        assertThat(read.warnings()).anyMatch(warning -> warning.contains("interrupted"));
    }

    @Test
    void theEndOfTheApplicationEndsItAndKeepsTheSamples() throws Exception {
        Path file = folder.resolve("orphaned.jsonl");
        Process recorder;
        try (Jvm brief = new Jvm(folder, Jvm.agent("jmx-delay=0s"))) {
            recorder = recording(brief, file);
        }
        try {
            await().atMost(LONG_ENOUGH).until(() -> !recorder.isAlive());
        } finally {
            recorder.destroyForcibly();
        }

        assertThat(recorder.exitValue()).isEqualTo(1);
        assertThat(RecordingReader.read(file).warnings())
                .singleElement()
                .asString()
                .contains("ended early");
    }

    @Test
    void theEventsOfAJvmThatRestartsAtTheSameAddressAreAllSavedOnce() throws Exception {
        String options = "jmx-delay=0s,port=" + Jvm.freePort() + ",password-file="
                + Files.writeString(folder.resolve("password"), "sesame");
        Path file = folder.resolve("restarted.jsonl");
        RecordingWriter writer = new RecordingWriter(new NewFile(file, false), "test", 0);
        Recorder recorder = null;
        for (String ceiling : List.of("7", "9")) {
            try (Jvm jvm = new Jvm(folder, Jvm.agent(options))) {
                RemoteAgent agent = RemoteAgent.connect(
                        Target.parse(jvm.awaitOutput("http://\\S+/jolokia")),
                        new Login("safca", "sesame"),
                        LONG_ENOUGH);
                recorder = recorder == null ? new Recorder(agent) : recorder;
                agent.manage("reconfigure", "orders:ceiling=" + ceiling);
                recorder.run(writer, Duration.ofMillis(10), Duration.ofMillis(20));
            }
        }
        writer.end(null);

        assertThat(RecordingReader.read(file).events())
                .filteredOn(event -> event.subject().equals("ceiling"))
                .extracting(Event::to)
                .containsExactly("7", "9");
    }

    @Test
    void predictTakesALivePoolsSettings() throws Exception {
        Outcome outcome = Jvm.safca(
                folder,
                Map.of(),
                "predict",
                application.pid(),
                "orders",
                "--arrival-rate=1",
                "--run-time=exp:1s",
                "--architecture=elastic",
                "--threads=2,20",
                "--tasks=10000");

        assertThat(outcome.out())
                .containsPattern("2\\.\\.16 +unbounded +ELASTIC")
                .contains("20..160");
        assertThat(Outcome.of("predict", application.pid(), "orders", "--watch=10ms")
                        .err())
                .contains("give --arrival-rate");
    }

    /** Starts the console, and waits until it has saved the pool. */
    private static Process recording(Jvm target, Path file) throws IOException {
        Process recorder = Jvm.java(
                        "-jar", Jvm.CONSOLE_JAR.toString(), "record", target.pid(), "--interval=100ms", "-o=" + file)
                .redirectErrorStream(true)
                .redirectOutput(log(file).toFile())
                .start();
        try {
            await().atMost(LONG_ENOUGH)
                    .until(() -> Files.exists(file) && Files.readString(file).matches("(?s).*\"orders\".*\n.*"));
            return recorder;
        } catch (RuntimeException e) {
            recorder.destroyForcibly();
            throw e;
        }
    }

    private static Path log(Path file) {
        return file.resolveSibling(file.getFileName() + ".log");
    }
}
