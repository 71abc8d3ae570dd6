package io.safca.protocol.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import org.slf4j.event.Level;

/**
 * Appends lines to a file, each with its time. A full file becomes {@code NAME.1}, in place of the one before. The file is
 * opened for each line, so it may be moved, emptied or deleted at any time. While it cannot be written, lines go to stderr.
 */
final class LogFile implements Consumer<String> {
    static final long MAX_BYTES = 10L << 20;

    private final Path file;
    private final long maxBytes;
    private final Consumer<String> stderr;

    /** Guarded by this: whether the last line went to stderr. */
    private boolean failing;

    LogFile(Path file, long maxBytes, Consumer<String> stderr) {
        this.file = file;
        this.maxBytes = maxBytes;
        this.stderr = stderr;
    }

    @Override
    public synchronized void accept(String line) {
        try {
            append((Instant.ofEpochMilli(System.currentTimeMillis()) + " " + line + System.lineSeparator())
                    .getBytes(UTF_8));
            failing = false;
        } catch (IOException | SecurityException e) {
            if (!failing) {
                stderr.accept(Log.line(
                        Level.WARN, "log " + file + " cannot be written (" + e + "); until it can, lines come here"));
            }
            failing = true;
            stderr.accept(line);
        }
    }

    private void append(byte[] line) throws IOException {
        if (Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            if (Files.size(file) + line.length > maxBytes) {
                Files.move(file, file.resolveSibling(file.getFileName() + ".1"), REPLACE_EXISTING);
            }
        } else if (Files.exists(file, NOFOLLOW_LINKS)) {
            // Opening a pipe would wait for a reader, and a link such as /dev/stdout must never be renamed.
            throw new IOException("it is not a regular file");
        } else {
            Files.createDirectories(file.toAbsolutePath().getParent());
        }
        Files.write(file, line, CREATE, APPEND, NOFOLLOW_LINKS);
    }
}
