package io.safca.console.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.console.InProcess;
import io.safca.console.connection.Login;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodesFile;
import io.safca.console.fleet.StubNode;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.testkit.Outcome;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of file and answer that the console reads: its encodings, and its limit. */
class InputTest {
    private static final String SETTINGS = """
            version: 1
            nodes: {max: 5}
            probes: {local: "http://{host}:8080/local", pool: orders}
            """;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void everyFileMayComeFromPowerShell(String encoding) throws IOException {
        Charset charset = Charset.forName(encoding);

        assertThat(Login.read("safca", file("\uFEFFsésame\r\n", charset)).password())
                .isEqualTo("sésame");
        assertThat(new NodesFile(file("\uFEFFhttp://a:1 name=é\r\nhttp://b:2\r\n", charset)).read())
                .map(Member::name)
                .containsExactly("é", "b:2");
        assertThat(SupervisorSettings.read(file("\uFEFF" + SETTINGS, charset)))
                .isEqualTo(SupervisorSettings.read(file(SETTINGS, UTF_8)));
        try (BoundedLines lines = new BoundedLines(file("\uFEFFé\r\nb\r\n", charset), 1)) {
            assertThat(Arrays.asList(lines.next(), lines.next(), lines.next())).containsExactly("é", "b", null);
        }
    }

    @Test
    void aFileInAnEncodingThatItDoesNotNameIsRefused() {
        assertThatThrownBy(() -> Login.read("safca", file("sésame", ISO_8859_1)))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> Login.read("safca", file("sesame", UTF_16LE))).hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> new BoundedLines(file("a\nsésame\nb\n", ISO_8859_1), 80).next())
                .hasMessageContaining("not UTF-8");
    }

    /** The lengths put the end on either side of the decoder's buffer. */
    @ParameterizedTest
    @ValueSource(ints = {1, 8186, 8187, 8188, 8189, 8190, 8191, 8192, 20_000})
    void halfACharacterAtTheEndCostsNothingBeforeIt(int length) throws IOException {
        byte[] whole = ("a".repeat(length) + "\nb€").getBytes(UTF_8);
        Path torn = Files.write(folder.resolve("torn"), Arrays.copyOf(whole, whole.length - 1));

        try (BoundedLines lines = new BoundedLines(torn, length)) {
            assertThat(Arrays.asList(lines.next(), lines.next(), lines.next()))
                    .containsExactly("a".repeat(length), "b", null);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            report FILE                                   | line 1 is longer than the limit of 8000000 characters
            predict FILE                                  | line 1 is longer than the limit of 8000000 characters
            fleet pools --nodes FILE                      | is larger than the limit of 4096 kB
            pools URL --password-file FILE                | is larger than the limit of 64 kB
            pools URL --cacert FILE                       | is no PEM file of at most 1024 kB
            fleet supervise --dns URL --rounds 1 FILE     | is larger than the limit of 256 kB
            """)
    void aHugeLineIsRefusedAtItsLimit(String command, String complaint) throws IOException {
        Path huge = folder.resolve("huge");
        try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw");
                StubNode server = new StubNode(request -> "")) {
            sparse.setLength(300_000_000);

            Outcome outcome = InProcess.run(Arrays.stream(command.split(" ", -1))
                    .map(word -> word.equals("FILE") ? huge.toString() : word.replace("URL", server.url()))
                    .toArray(String[]::new));

            assertThat(outcome.exit()).isEqualTo(1);
            assertThat(outcome.err()).contains(huge.toString(), complaint);
        }
    }

    @Test
    void aHugeAnswerIsRefusedAtItsLimit() throws IOException {
        try (StubNode server = new StubNode(request -> " ".repeat((64 << 20) + 1))) {
            assertThat(InProcess.run("pools", server.url(), "--timeout=1m").err())
                    .contains("limit of 64 MB");
            assertThat(InProcess.run("fleet", "pools", "--prometheus", server.url(), "--timeout=1m")
                            .err())
                    .contains("limit of 64 MB");
        }
    }

    @Test
    void aNodeCountsOnceHoweverItsUrlIsSpelt() throws IOException {
        Path nodes = file("http://a:1/jolokia/\nhttp://a:1/jolokia\nHTTP://A:1/\nhttp://a:1\n", UTF_8);

        assertThat(new NodesFile(nodes).read())
                .map(node -> node.target().toString())
                .containsExactly("http://a:1/jolokia/");
    }

    @Test
    void aNoBreakSpaceIsNamedWhereItBreaksTheYamlAndIgnoredAroundAValue() throws IOException {
        assertThatThrownBy(() -> SupervisorSettings.read(file(SETTINGS.replace("nodes: ", "nodes:\u00a0"), UTF_8)))
                .hasMessageContaining("line 2 has a no-break space (U+00A0) in column 7");
        assertThat(SupervisorSettings.read(file(SETTINGS.replace("orders", "orders\u00a0"), UTF_8)))
                .isEqualTo(SupervisorSettings.read(file(SETTINGS, UTF_8)));
    }

    private Path file(String text, Charset charset) throws IOException {
        return Files.writeString(folder.resolve("input"), text, charset);
    }
}
