package io.safca.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.ToNumberPolicy;
import io.safca.protocol.Text;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A map of JSON objects that survives a kill at any moment. The file's first line gives its version. Each later line is one
 * commit, behind its checksum, and is on the disk before {@link #write} returns; so only the last line can be torn, and
 * nobody was told that it was saved. A checkpoint is a new file with one commit that puts everything, renamed over the old.
 *
 * <p>It is written through a {@link RandomAccessFile}, since a channel closes when its thread is interrupted.
 */
final class Journal implements AutoCloseable {
    static final int VERSION = 1;

    private static final String HEADER = "safca-journal ";
    private static final int CHECKSUM_DIGITS = 8;

    /** A checkpoint is due when the commits since the last one take more than this, and more than it did. */
    private static final long SLACK = 64 * 1024;

    private static final Gson JSON = new GsonBuilder()
            .disableHtmlEscaping()
            .setObjectToNumberStrategy(ToNumberPolicy.LONG_OR_DOUBLE)
            .create();

    private final Path folder;
    private final Path file;
    private final Opener opener;
    private final Map<String, Object> entries = new LinkedHashMap<>();
    private @Nullable RandomAccessFile lock;
    private @Nullable Object lockFile;

    /** Where the last whole commit ends; 0 while the next write must make a new file. */
    private long length;

    private long checkpointLength;
    private boolean torn;

    /** Opens a file for writing. */
    interface Opener {
        RandomAccessFile open(Path file) throws IOException;
    }

    Journal(Path folder, Opener opener) {
        this.folder = folder;
        this.file = folder.resolve("journal");
        this.opener = opener;
    }

    Path file() {
        return file;
    }

    Map<String, Object> entries() {
        return entries;
    }

    /** Whether the last reading left out an unfinished commit. */
    boolean wasTorn() {
        return torn;
    }

    /** The system lets the lock go when the JVM ends, however it does. */
    void lock() throws IOException {
        if (isLocked()) {
            return;
        }
        close();
        try {
            Files.createDirectories(folder);
        } catch (FileAlreadyExistsException e) {
            throw new IOException(folder + " is not a folder", e);
        }
        RandomAccessFile candidate = new RandomAccessFile(folder.resolve("lock").toFile(), "rw");
        try {
            lockFile = identityOfLockFile();
            lock = candidate.getChannel().tryLock() == null ? null : candidate;
        } catch (OverlappingFileLockException e) {
            lock = null;
        } finally {
            if (lock == null) {
                candidate.close();
            }
        }
        if (lock == null) {
            throw new IOException(
                    "another JVM holds the lock on " + folder + "; give each JVM a state folder of its own");
        }
    }

    /** Someone who takes the lock's file for a stale one and deletes it lets another JVM in. */
    boolean isLocked() {
        try {
            return lock != null && Objects.equals(lockFile, identityOfLockFile());
        } catch (IOException e) {
            return false;
        }
    }

    private @Nullable Object identityOfLockFile() throws IOException {
        return Files.readAttributes(folder.resolve("lock"), BasicFileAttributes.class)
                .fileKey();
    }

    /** It changes nothing on the disk, so it is safe beside the JVM that has the lock. */
    void read() throws IOException {
        entries.clear();
        length = 0;
        torn = false;
        byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
        int start = 0;
        for (int line = 1; start < bytes.length; line++) {
            int end = start;
            while (end < bytes.length && bytes[end] != '\n') {
                end++;
            }
            String text = new String(bytes, start, end - start, UTF_8).strip();
            if (line == 1) {
                checkHeader(text, end == bytes.length);
            }
            if (end == bytes.length || (line > 1 && !replay(text))) {
                torn = true;
                checkNothingFollows(bytes, end, line);
                break;
            }
            start = end + 1;
            checkpointLength = line <= 2 ? start : checkpointLength;
        }
        length = start;
    }

    private void checkHeader(String line, boolean unfinished) throws IOException {
        String own = HEADER + VERSION;
        if (!line.equals(own) && !(unfinished && own.startsWith(line))) {
            throw new IOException(
                    line.startsWith(HEADER)
                            ? file + " is of version " + Text.quote(line.substring(HEADER.length()))
                                    + ", and this agent reads version " + VERSION
                            : file + " is not a SAFCA journal; move it away");
        }
    }

    /** A bad line that a good one follows was not torn by a crash, and may be a commit that someone relies on. */
    private void checkNothingFollows(byte[] bytes, int from, int line) throws IOException {
        if (new String(bytes, from, bytes.length - from, UTF_8).lines().anyMatch(Journal::isWhole)) {
            throw new IOException(file + " is damaged at line " + line + "; delete that line, or move the file away");
        }
    }

    private static boolean isWhole(String line) {
        return line.length() > CHECKSUM_DIGITS && line.startsWith(checksum(line.substring(CHECKSUM_DIGITS + 1)));
    }

    private boolean replay(String line) {
        try {
            if (isWhole(line)
                    && JSON.fromJson(line.substring(CHECKSUM_DIGITS + 1), Object.class) instanceof Map<?, ?> commit
                    && commit.get("put") instanceof Map<?, ?> put
                    && commit.get("drop") instanceof List<?> drop) {
                drop.forEach(key -> entries.remove(String.valueOf(key)));
                put.forEach((key, value) -> entries.put(key.toString(), value));
                return true;
            }
        } catch (JsonParseException e) {
            // As bad as a wrong checksum.
        }
        return false;
    }

    void write(Map<String, Object> put, Collection<String> drop) throws IOException {
        if (length == 0 || Files.notExists(file) || length - checkpointLength > Math.max(SLACK, checkpointLength)) {
            checkpoint();
        }
        byte[] line = line(put, drop).getBytes(UTF_8);
        try (RandomAccessFile out = opener.open(file)) {
            append(out, line);
        }
        length += line.length;
        drop.forEach(entries::remove);
        entries.putAll(put);
    }

    /** A commit that is refused must not come back after a restart, so what was written of it is cut off. */
    private void append(RandomAccessFile out, byte[] line) throws IOException {
        try {
            out.setLength(length);
            out.seek(length);
            out.write(line);
            out.getFD().sync();
        } catch (IOException e) {
            long whole = length;
            length = 0;
            out.setLength(whole);
            length = whole;
            throw e;
        }
    }

    private void checkpoint() throws IOException {
        Path fresh = folder.resolve("journal.new");
        byte[] text = (HEADER + VERSION + "\n" + line(entries, List.of())).getBytes(UTF_8);
        try {
            try (RandomAccessFile out = opener.open(fresh)) {
                // A rule's webhook may hold a secret.
                fresh.toFile().setReadable(false, false);
                fresh.toFile().setReadable(true, true);
                out.setLength(0);
                out.write(text);
                out.getFD().sync();
            }
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(fresh);
        }
        length = text.length;
        checkpointLength = length;
        try (FileChannel entry = FileChannel.open(folder)) {
            entry.force(true);
        } catch (IOException e) {
            // Windows cannot open a folder. The rename then outlasts a kill, if not a power cut.
        }
    }

    private static String line(Map<String, Object> put, Collection<String> drop) {
        String json = JSON.toJson(new TreeMap<>(Map.of("put", put, "drop", drop)));
        return checksum(json) + " " + json + "\n";
    }

    private static String checksum(String json) {
        CRC32 crc = new CRC32();
        crc.update(json.getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
            lock = null;
        }
    }
}
