package io.safca.console.cli.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.record.Recording;
import io.safca.console.record.RecordingReader;
import io.safca.testkit.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A recording of version 1, which every later console must read: never regenerate it. It is of the demo server with 20
 * threads and run times of 200 ms, at 50 requests a second with a burst of 200.
 */
class ReportCommandTest {
    @TempDir
    private Path folder;

    private String recording;
    private Path file;
    private Path page;

    @BeforeEach
    void copyTheRecording() throws IOException {
        try (InputStream in = ReportCommandTest.class.getResourceAsStream("version-1.jsonl")) {
            recording = new String(in.readAllBytes(), UTF_8).replace("\r", "");
        }
        file = Files.writeString(folder.resolve("run.jsonl"), recording);
        page = folder.resolve("run.html");
    }

    @Test
    void thePageHasTheSizeThePlotsAndTheSwitches() throws Exception {
        JsonObject json = JsonParser.parseString(report("--json").out()).getAsJsonObject();

        JsonObject orders = json.getAsJsonArray("pools").get(0).getAsJsonObject();
        assertThat(json.getAsJsonArray("warnings").asList()).isEmpty();
        assertThat(orders.get("peakArrivalRate").getAsDouble()).isCloseTo(200, withinPercentage(3));
        assertThat(orders.get("recommendedSize").getAsInt()).isBetween(42, 52);
        String html = Files.readString(page);
        assertThat(html)
                .contains("<h2>Advice</h2>", "<code>safca set TARGET 'orders:mode=manage;orders:ceiling=")
                .contains("Raise it from 20 to", "4,092", "\"to\":\"ELASTIC\"", "\"to\":\"HSHA\"", "var uPlot=")
                .doesNotContainPattern("<[a-z]+ [^>]*(src|href)=|@import|url\\(");
        String script = html.substring(html.indexOf("<script>") + "<script>".length(), html.lastIndexOf("</script>"));
        byte[] hash = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
        assertThat(html).contains("script-src 'sha256-" + Base64.getEncoder().encodeToString(hash) + "'");
    }

    @Test
    void predictCalibratesFromIt() {
        assertThat(InProcess.run("predict", file.toString(), "--tasks=10000").out())
                .contains("A task of orders runs for 190 ms, with a deviation of 258 ms")
                .containsPattern("103 +20 +40 +HSHA");
        assertThat(InProcess.run("predict", file.toString(), "orders", "--peak", "--threads=40", "--tasks=10000")
                        .out())
                .containsPattern("201 +40 +40 +HSHA");
        assertThat(InProcess.run("predict", file.toString(), "billing").err()).contains("the pools are orders");
    }

    @Test
    void itOpensWhereverItIsCut() throws IOException {
        for (int cut = recording.indexOf('\n'); cut < recording.length() - 1; cut += 97) {
            String kept = recording.substring(0, cut);
            Recording read = RecordingReader.read(Files.writeString(file, kept));

            assertThat(read.pools().stream()
                            .mapToLong(pool -> pool.samples().size())
                            .sum())
                    .isEqualTo(kept.lines().filter(line -> line.endsWith("}]}")).count());
            assertThat(read.warnings()).anyMatch(warning -> warning.contains("interrupted"));
        }
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndsChangeNothing() throws IOException {
        Recording plain = RecordingReader.read(file);

        Files.writeString(file, "\uFEFF" + recording.replace("\n", "\r\n\r\n"));

        assertThat(RecordingReader.read(file)).isEqualTo(plain);
    }

    @Test
    void anUnknownTypeOfLineIsLeftOutWithAWarning() throws IOException {
        Files.writeString(file, recording.replace("sample", "Sample"));

        assertThat(RecordingReader.read(file).warnings())
                .singleElement()
                .asString()
                .contains("'Sample'");
    }

    @Test
    void theApplicationsTextStaysText() throws IOException {
        String markup = "</script><i>&";
        Files.writeString(
                file,
                recording.replace("orders", markup).replace("ELASTIC", markup).replace("process", markup));

        assertThat(report().exit()).isZero();
        assertThat(Files.readString(page))
                .contains("<h2>&lt;/script&gt;&lt;i&gt;&amp;</h2>")
                .doesNotContain("<i>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "ORDINARY"      | "SERIAL"      | Keep 1 thread, but
            "ORDINARY"      | "GUARDED"     | Its limit looks deliberate
            "SATURATED"     | "CPU_BOUND"   | short of CPU
            "size":20       | "size":90     | Its 90 threads are enough
            "completed":\\d+ | "completed":0 | No size is known
            """)
    void theRecommendationFitsThePool(String from, String to, String advice) throws IOException {
        Files.writeString(file, recording.replaceAll(from, to));

        assertThat(report("--json").out()).contains(advice);
    }

    @Test
    void aP99BelowTheRunTimeIsNotPromised() {
        assertThat(report("--p99=100ms").out()).contains("No size meets a p99 of 100 ms");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "version":1      | "version":2   | version 2, and this console reads version 1
            safca-recording  | notes         | is not a recording
            (?s).*           | ``            | is empty
            "size":20        | "size":"many" | line 2: 'size' must be a whole number
            "size":20,       | ``            | line 2: 'size' is missing
            \\]\\}\\n           | ]             | line 2: not a JSON object
            (?s)(.*)         | $1$1          | a second recording begins here
            """)
    void aBadFileIsRefusedWithItsCause(String from, String to, String cause) throws IOException {
        Files.writeString(file, recording.replaceFirst(from, to));

        Outcome outcome = report();

        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.err()).contains(cause);
        assertThat(page).doesNotExist();
    }

    @Test
    void itReplacesOnlyWhatItIsToldTo() throws IOException {
        Files.writeString(page, "mine");

        assertThat(report().err()).contains("exists", "--force");
        assertThat(page).hasContent("mine");
        assertThat(report("--force", "--output", file.toString()).err()).contains("the recording itself");
        assertThat(report("--force").exit()).isZero();
        assertThat(page).content(UTF_8).contains("SAFCA report");
    }

    private Outcome report(String... options) {
        return InProcess.run(Stream.concat(Stream.of("report", file.toString(), "--tasks=20000"), Stream.of(options))
                .toArray(String[]::new));
    }
}
