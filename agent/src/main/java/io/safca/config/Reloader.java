package io.safca.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.definition.Configuration;
import io.safca.model.Text;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * Notices that the file has changed, by its contents: times and file-system events miss a swapped link or a mounted file.
 * New contents count once they have been read twice running, so that a file which is being written is not taken half-way.
 */
public final class Reloader {
    private final Options atStart;
    private final Path path;
    private final Outcome outcome;

    /** Guarded by this: the last reading, and the last that was acted on. */
    private Reading seen;

    private Reading handled;
    private volatile String problem;

    /** What becomes of a reading. */
    public interface Outcome {
        /** Returns what it did, or refuses with an {@link IllegalArgumentException}. */
        String commit(Configuration configuration, String note);

        void refused(String why);
    }

    /** The contents, or why there are none. */
    private record Reading(ByteBuffer contents, String failure) {
        static Reading of(Path path) {
            try {
                return new Reading(ByteBuffer.wrap(ConfigFile.read(path)), "");
            } catch (IllegalArgumentException e) {
                return new Reading(ByteBuffer.allocate(0), String.valueOf(e.getMessage()));
            }
        }
    }

    public Reloader(Options atStart, Path path, Outcome outcome) {
        this.atStart = atStart;
        this.path = path;
        this.outcome = outcome;
        this.problem = String.join("; ", atStart.problemsInFile());
        byte[] contents = atStart.contents();
        this.seen = new Reading(
                ByteBuffer.wrap(contents == null ? new byte[0] : contents), contents == null ? problem : "");
        this.handled = seen;
    }

    /** Why the file is not in force as it stands; empty if it is. */
    public String problem() {
        return problem;
    }

    public synchronized void poll() {
        Reading now = Reading.of(path);
        boolean settled = now.equals(seen);
        seen = now;
        if (settled && !now.equals(handled)) {
            try {
                var unused = load(now);
            } catch (IllegalArgumentException e) {
                // It has been reported.
            }
        }
    }

    /** Reads the file now, changed or not. */
    public synchronized String reload() {
        seen = Reading.of(path);
        return load(seen);
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
    private String load(Reading reading) {
        handled = reading;
        try {
            if (!reading.failure.isEmpty()) {
                throw new IllegalArgumentException(reading.failure);
            }
            if (new String(reading.contents.array(), UTF_8).isBlank()) {
                throw new IllegalArgumentException(Text.plain(path.toString())
                        + " is empty, as after a failed write; put {} in it to clear every setting");
            }
            Options options = atStart.with(path, reading.contents.array());
            if (!options.problemsInFile().isEmpty()) {
                throw new IllegalArgumentException(String.join("; ", options.problemsInFile()));
            }
            List<String> waiting = options.awaitingRestart(atStart);
            if (waiting.contains("state") && !atStart.problemsInFile().isEmpty()) {
                throw new IllegalArgumentException(
                        "the file is good now, but its state folder could not be opened at the start, and may hold the kill switch; restart the JVM");
            }
            String done = outcome.commit(
                    options.configuration(),
                    waiting.isEmpty() ? "" : "only a restart changes " + String.join(", ", waiting));
            problem = "";
            return done;
        } catch (IllegalArgumentException e) {
            problem = String.valueOf(e.getMessage());
            outcome.refused(problem);
            throw e;
        }
    }
}
