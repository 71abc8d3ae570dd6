package io.safca.journal;

import io.safca.file.PrivateFiles;
import io.safca.protocol.Text;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.transaction.AmendmentStore;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The folder of the {@code state} option. One JVM writes to it; any other reads it as it starts, and waits its turn. */
public final class StateFolder implements AmendmentStore, AutoCloseable {
    /** Several times what the limits on settings and definitions let a journal hold. */
    private static final int MAX_JOURNAL_MB = 32;

    private final Journal journal;
    private final Consumer<String> warn;
    private boolean claimed;
    private boolean everClaimed;

    public StateFolder(Path folder, Consumer<String> warn) {
        this(
                new Journal(
                        folder,
                        file -> new RandomAccessFile(
                                PrivateFiles.createFile(file).toFile(), "rw")),
                warn);
    }

    StateFolder(Journal journal, Consumer<String> warn) {
        this.journal = journal;
        this.warn = warn;
    }

    /**
     * What is stored, as the agent starts.
     *
     * @throws IOException if there is a journal that cannot be read whole
     */
    public List<Amendment> open() throws IOException {
        try {
            lock();
        } catch (IOException e) {
            warn.accept("Operators' changes will be refused while they cannot be saved: " + cause(e));
            return read();
        }
        return Objects.requireNonNull(claim());
    }

    @Override
    public @Nullable List<Amendment> claim() throws IOException {
        if (claimed && journal.isLocked()) {
            return null;
        }
        claimed = false;
        try {
            lock();
        } catch (IOException e) {
            throw new IOException(cause(e), e);
        }
        if (everClaimed && Files.notExists(journal.file())) {
            claimed = true; // The folder has been emptied, and the next write puts everything back.
            return null;
        }
        List<Amendment> stored = read();
        if (journal.wasTorn()) {
            warn.accept("The last record of " + Text.plain(journal.file().toString()) + " is torn, and is left out");
        }
        claimed = true;
        everClaimed = true;
        return stored;
    }

    /** Whoever can read the lock's file can take a lock on it, and so keep the agent from saving. */
    private void lock() throws IOException {
        Path folder =
                PrivateFiles.createFolder(Objects.requireNonNull(journal.file().getParent()));
        PrivateFiles.createFile(folder.resolve("lock"));
        journal.lock();
    }

    /** An entry that cannot be followed stays in the journal, for a JVM that can. */
    private List<Amendment> read() throws IOException {
        Path file = journal.file();
        if (Files.exists(file) && (!Files.isRegularFile(file) || Files.size(file) > MAX_JOURNAL_MB << 20)) {
            throw new IOException(Text.plain(file.toString()) + " is not a file within the limit of " + MAX_JOURNAL_MB
                    + " MB; move it away");
        }
        try {
            journal.read();
        } catch (IOException e) {
            throw new IOException(cause(e), e);
        }
        List<Amendment> stored = new ArrayList<>();
        journal.entries().forEach((key, json) -> {
            try {
                stored.add(JournalEntries.decode((Map<?, ?>) json));
            } catch (RuntimeException e) {
                warn.accept(
                        Text.plain("The journal's entry for " + key + " is kept but not applied: " + e.getMessage()));
            }
        });
        return stored;
    }

    @Override
    public void write(Collection<Amendment> put, Collection<String> dropped) throws IOException {
        Map<String, Object> entries = new LinkedHashMap<>();
        put.forEach(amendment -> entries.put(amendment.key(), JournalEntries.encode(amendment)));
        try {
            journal.write(entries, dropped);
        } catch (IOException e) {
            throw new IOException(
                    "the journal " + Text.plain(journal.file().toString()) + " cannot be written (" + cause(e) + ")",
                    e);
        }
    }

    /** The message of an exception from {@code Files} is often just the path. */
    private static String cause(IOException e) {
        return Text.plain(e.getClass() == IOException.class ? String.valueOf(e.getMessage()) : e.toString());
    }

    @Override
    public void close() throws IOException {
        journal.close();
    }
}
