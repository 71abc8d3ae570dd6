package io.safca.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.file.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves thread dumps, and keeps only the latest, so that a rule cannot fill the disk. One thread at a time uses it. */
final class ThreadDumps {
    private static final int KEPT = 20;
    private static final String SUFFIX = ".threads.txt";

    private @Nullable Path folder;

    /** With no state folder, they go to a temporary one. Only this user can read them, or those of an earlier run. */
    ThreadDumps(@Nullable Path state) {
        this.folder = state == null ? null : state.resolve("dumps");
        if (folder != null) {
            PrivateFiles.restrict(folder);
        }
    }

    Path save(String rule) {
        String text = ThreadDump.take();
        String time = DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss.SSS'Z'")
                .withZone(ZoneOffset.UTC)
                .format(Instant.now());
        try {
            Path into = folder == null ? Files.createTempDirectory("safca-dumps-") : PrivateFiles.createFolder(folder);
            folder = into;
            Path file = Files.write(
                    PrivateFiles.createFile(into.resolve(time + "-" + rule + SUFFIX)), text.getBytes(UTF_8));
            try (Stream<Path> files = Files.list(into)) {
                for (Path old : files.filter(each -> each.toString().endsWith(SUFFIX))
                        .sorted(Comparator.reverseOrder())
                        .skip(KEPT)
                        .toList()) {
                    Files.deleteIfExists(old);
                }
            }
            return file.toAbsolutePath();
        } catch (IOException e) {
            throw new IllegalStateException("the thread dump cannot be saved: " + e, e);
        }
    }
}
