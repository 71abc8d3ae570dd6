package io.safca.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.config.HttpSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Map;
import java.util.Queue;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.SubstituteLogger;

class HttpStarterTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"sé: same", "sé: same\n", "sé: same\r\n", " sé: same \t\n", "\uFEFFsé: same\r\n\r\n"})
    void readsThePasswordAsPeopleSaveIt(String content) throws Exception {
        assertThat(Password.read(file(content)).admits(basic("sé: same"))).isTrue();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Files have no POSIX permissions there")
    void aGeneratedPasswordIsInAFileThatOnlyItsOwnerReads() throws Exception {
        Password password = Password.generate();
        String text = Files.readString(Path.of(password.source())).strip();

        assertThat(Files.getPosixFilePermissions(Path.of(password.source())))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(text).hasSize(32);
        assertThat(password.admits(basic(text))).isTrue();
        assertThat(Password.generate().admits(basic(text))).isFalse();
    }

    @Test
    void anUnusablePasswordFileCostsOneLine() throws Exception {
        assertThat(onlyLine(0, folder.resolve("absent"))).contains("No HTTP listener", "absent does not exist");
        assertThat(onlyLine(0, file(""))).contains("No HTTP listener", "has no password");
        assertThat(onlyLine(0, file("\uFEFF \r\n"))).contains("No HTTP listener", "has no password");
        assertThat(onlyLine(0, folder)).contains("No HTTP listener", "cannot be read");
        assertThat(onlyLine(0, Files.writeString(folder.resolve("unmarked"), "sesame", UTF_16LE)))
                .contains("No HTTP listener", "is not UTF-8");
        assertThat(onlyLine(0, Files.writeString(folder.resolve("latin"), "sésame", ISO_8859_1)))
                .contains("No HTTP listener", "is not UTF-8");
        assertThat(onlyLine(0, file("x".repeat(64 * 1024 + 1)))).contains("No HTTP listener", "limit of 64 kB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void readsThePasswordAsPowerShellSavesIt(String encoding) throws Exception {
        Path file = Files.writeString(folder.resolve("wide"), "\uFEFFsésame\r\n", Charset.forName(encoding));

        assertThat(Password.read(file).admits(basic("sésame"))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "::"})
    void nothingListensBeyondLoopbackWithoutTls(String host) throws Exception {
        assertThat(onlyLine(new HttpSettings(host, 0, file("sesame"), null, null, false)))
                .contains("No HTTP listener", "without TLS", "set keystore", "plain-http");
    }

    @Test
    void aTakenPortCostsOneLineAndLeavesTheOperatorsFile() throws Exception {
        Path file = file("sesame");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(onlyLine(taken.getLocalPort(), file))
                    .contains("No HTTP listener: cannot listen on 127.0.0.1:" + taken.getLocalPort());
        }
        assertThat(file).exists();
    }

    @Test
    void theApplicationsJolokiaSettingsStayOutAndItsPropertiesUnchanged() throws Exception {
        // The JDK sets user.timezone when anybody first asks for the zone.
        assertThat(TimeZone.getDefault()).isNotNull();
        System.setProperty("jolokia.includeRequest", "false");
        Map<Object, Object> before = Map.copyOf(System.getProperties());
        try (ListenerFixture edge = new ListenerFixture(folder)) {
            assertThat(edge.get("/jolokia/version").field("request")).isNotNull();
            assertThat(Map.copyOf(System.getProperties())).isEqualTo(before);
        } finally {
            System.clearProperty("jolokia.includeRequest");
        }
    }

    private Path file(String content) throws IOException {
        return Files.writeString(folder.resolve("password"), content);
    }

    private static String basic(String password) {
        return "Basic " + Base64.getEncoder().encodeToString(("safca:" + password).getBytes(UTF_8));
    }

    private static String onlyLine(int port, Path passwordFile) {
        return onlyLine(new HttpSettings("127.0.0.1", port, passwordFile, null, null, false));
    }

    private static String onlyLine(HttpSettings settings) {
        Queue<SubstituteLoggingEvent> events = new ArrayDeque<>();
        HttpStarter.start(
                settings,
                () -> out -> {},
                new EventRecordingLogger(new SubstituteLogger("safca", events, false), events));
        assertThat(events).hasSize(1);
        return MessageFormatter.basicArrayFormat(
                events.element().getMessage(), events.element().getArgumentArray());
    }
}
