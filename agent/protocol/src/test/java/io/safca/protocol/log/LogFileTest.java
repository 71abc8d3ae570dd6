package io.safca.protocol.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.config.LogTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFileTest {
    private final List<String> stderr = new ArrayList<>();

    @Test
    void aMessageIsOneLineWithItsTimeAndLevel(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("new/safca.log");

        Log.to(new LogTarget.File(file)).warn("pool {}", "é\nINFO forged");

        assertThat(Files.readAllLines(file))
                .singleElement()
                .asString()
                .matches("\\d{4}-\\S+Z WARN safca - pool é\\?INFO forged");
    }

    @Test
    void itKeepsTwoFilesOfBoundedSize(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("safca.log");
        LogFile log = new LogFile(file, 1000, stderr::add);

        for (int i = 1; i <= 200; i++) {
            log.accept("line " + i);
        }

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("safca.log", "safca.log.1");
        assertThat(Files.size(file)).isLessThanOrEqualTo(1000);
        assertThat(Files.size(folder.resolve("safca.log.1"))).isBetween(900L, 1000L);
        assertThat(Files.readAllLines(file)).last().asString().endsWith(" line 200");
        assertThat(stderr).isEmpty();
    }

    @Test
    void linesGoToStderrOnlyWhileTheFileCannotBeWritten(@TempDir Path folder) throws IOException {
        Path file = Files.createDirectory(folder.resolve("safca.log"));
        LogFile log = new LogFile(file, 1000, stderr::add);

        log.accept("first");
        log.accept("second");
        Files.delete(file);
        log.accept("third");

        assertThat(stderr).hasSize(3).endsWith("first", "second");
        assertThat(stderr.get(0)).startsWith("WARN safca - log " + file + " cannot be written");
        assertThat(Files.readAllLines(file)).singleElement().asString().endsWith(" third");
    }

    @Test
    void aLinkIsNeitherFollowedNorRenamed(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "kept");
        Path link = Files.createSymbolicLink(folder.resolve("safca.log"), other);

        new LogFile(link, 1, stderr::add).accept("line");

        assertThat(link).isSymbolicLink().hasContent("kept");
        assertThat(stderr).endsWith("line");
    }
}
