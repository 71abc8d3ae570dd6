package io.safca.console.fleet.supervise.observe;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The lines that are added to a file, across a rotation by renaming or by truncation. */
final class FileTail implements AutoCloseable {
    private static final int LONGEST_LINE = 64 * 1024;

    private final Path file;
    private final ByteBuffer buffer = ByteBuffer.allocate(LONGEST_LINE);
    private final StringBuilder line = new StringBuilder();
    private @Nullable FileChannel channel;
    private @Nullable Object key;

    /** What the file holds when it is first looked for is the past. */
    private boolean begun;

    FileTail(Path file) {
        this.file = file;
    }

    void read(Consumer<String> lines) throws IOException {
        boolean past = !begun;
        begun = true;
        if (channel != null) {
            drain(channel, lines);
            if (Files.notExists(file)) {
                return;
            }
        }
        BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
        if (!found.isRegularFile()) {
            throw new IOException("it is not a file");
        }
        // The balancer writes on in the renamed file until it is told of the new one, which is empty until then.
        if (channel == null || (!Objects.equals(found.fileKey(), key) && found.size() > 0)) {
            close();
            channel = FileChannel.open(file).position(past ? found.size() : 0);
            key = found.fileKey();
            drain(channel, lines);
        }
    }

    private void drain(FileChannel from, Consumer<String> lines) throws IOException {
        long end = from.size();
        if (end < from.position()) {
            from.position(0);
            line.setLength(0);
        }
        while (from.position() < end && from.read(buffer.clear()) > 0) {
            for (buffer.flip(); buffer.hasRemaining(); ) {
                char next = (char) Byte.toUnsignedInt(buffer.get());
                if (next == '\n') {
                    lines.accept(line.toString().strip());
                    line.setLength(0);
                } else if (next != 0 && line.length() < LONGEST_LINE) {
                    line.append(next);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        line.setLength(0);
        if (channel != null) {
            channel.close();
            channel = null;
        }
    }
}
