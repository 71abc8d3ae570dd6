package io.safca.protocol.config;

import io.safca.protocol.definition.Configuration;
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
    private record Reading(String contents, String failure) {
        static Reading of(Path path) {
            try {
                return new Reading(ConfigFile.read(path), "");
            } catch (IllegalArgumentException e) {
                return new Reading("", String.valueOf(e.getMessage()));
            }
        }
    }

    public Reloader(Options atStart, Path path, Outcome outcome) {
        this.atStart = atStart;
        this.path = path;
        this.outcome = outcome;
        this.problem = String.join("; ", atStart.problemsInFile());
        String contents = atStart.contents();
        this.seen = contents == null ? new Reading("", problem) : new Reading(contents, "");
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

    private String load(Reading reading) {
        handled = reading;
        try {
            if (!reading.failure.isEmpty()) {
                throw new IllegalArgumentException(reading.failure);
            }
            ConfigFile.emptiness(path, reading.contents).ifPresent(why -> {
                throw new IllegalArgumentException(why);
            });
            Options options = atStart.with(path, reading.contents);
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
