package io.safca.console.fleet.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.console.text.Failure;
import io.safca.protocol.TextFile;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The table of a single peer, which is therefore always the leader. Each key is a file, which is replaced by renaming and is on
 * the disk before the write returns. A lock on the folder keeps a second peer out.
 */
public final class FolderTable extends SharedTable {
    private static final String SUFFIX = ".json";
    private static final int MOST_BYTES = 64 * 1024 * 1024;

    private final Path folder;
    private final FileChannel lock;
    private final Term term = new Term(System.currentTimeMillis(), "");
    private volatile List<URI> peers = List.of();

    /** Guarded by this. */
    private long revision;

    private FolderTable(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    public static FolderTable open(Path folder) {
        try {
            Files.createDirectories(folder);
            FileChannel lock =
                    FileChannel.open(folder.resolve("peer.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            FolderTable table = new FolderTable(folder, lock);
            try {
                if (lock.tryLock() == null) {
                    throw new OverlappingFileLockException();
                }
                table.load();
                return table;
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (OverlappingFileLockException e) {
            throw new Failure("another peer has the state folder " + folder + ": several peers need --etcd", e);
        } catch (IOException e) {
            throw new Failure("the state folder " + folder + " cannot be used (" + e + ")", e);
        }
    }

    private synchronized void load() throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                changed(
                        URLDecoder.decode(name.substring(0, name.length() - SUFFIX.length()), UTF_8),
                        new Entry(TextFile.read(file.toString(), file, MOST_BYTES), ++revision));
            }
        }
    }

    @Override
    public synchronized boolean replace(
            String key, @Nullable Entry seen, @Nullable String value, @Nullable Term under) {
        if (!Objects.equals(get(key), seen)) {
            return false;
        }
        Path file = folder.resolve(URLEncoder.encode(key, UTF_8) + SUFFIX);
        try {
            if (value == null) {
                Files.deleteIfExists(file);
            } else {
                Path draft = folder.resolve("draft");
                Files.writeString(
                        draft,
                        value,
                        StandardOpenOption.CREATE,
                        StandardOpenOption.TRUNCATE_EXISTING,
                        StandardOpenOption.SYNC);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new Failure("the state folder " + folder + " cannot be written (" + e + ")", e);
        }
        syncFolder();
        changed(key, value == null ? null : new Entry(value, ++revision));
        return true;
    }

    private void syncFolder() {
        try (FileChannel names = FileChannel.open(folder)) {
            names.force(true);
        } catch (IOException e) {
            // Windows cannot open a folder, and needs no such step.
        }
    }

    @Override
    public void enter(URI peer) {
        peers = List.of(peer);
    }

    @Override
    public boolean isCurrent() {
        return true;
    }

    @Override
    public List<URI> peers() {
        return peers;
    }

    @Override
    public Term term() {
        return term;
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            // The lock goes with the process.
        }
    }
}
