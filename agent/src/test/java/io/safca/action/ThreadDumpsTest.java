package io.safca.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Files have no POSIX permissions there")
class ThreadDumpsTest {
    @Test
    void onlyItsOwnerCanReadADump(@TempDir Path state) throws IOException {
        Path dump = new ThreadDumps(state).save("stuck");

        assertThat(dump).content().contains("onlyItsOwnerCanReadADump");
        assertThat(permissions(dump)).isEqualTo("rw-------");
        assertThat(permissions(dump.getParent())).isEqualTo("rwx------");
    }

    @Test
    void earlierDumpsAreClosedToOthersAtTheStartButNotTheOperatorsFolder(@TempDir Path state) throws IOException {
        Path dumps = Files.createDirectory(state.resolve("dumps"));
        Files.setPosixFilePermissions(state, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.setPosixFilePermissions(dumps, PosixFilePermissions.fromString("rwxr-xr-x"));

        var unused = new ThreadDumps(state);

        assertThat(permissions(dumps)).isEqualTo("rwx------");
        assertThat(permissions(state)).isEqualTo("rwxr-xr-x");
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
