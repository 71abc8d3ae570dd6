package io.safca.protocol.settings;

import io.safca.protocol.Choices;
import org.jspecify.annotations.Nullable;

/** A way of staffing a pool's one queue. */
public enum Architecture {
    /** Half-sync/half-async: the pool's own workers, as the application built it. */
    HSHA,
    /** Dynamic thread creation: a new thread per task, which ends with the task. */
    DTC,
    /** Leader/followers: the pool's size in threads take turns to wait on the queue. */
    LF,
    /** Residents first; a task that would wait gets a borrowed thread. */
    ELASTIC,
    /** DTC on virtual threads. They bypass the pool's thread factory, so no policy chooses it. */
    VIRTUAL;

    private static final int JDK = Runtime.version().feature();

    /** Whether or not this JVM can have it. */
    public static Architecture named(String text) {
        return Choices.parse("architecture", text, Architecture.class);
    }

    public static Architecture parse(String text) {
        Architecture architecture = named(text);
        if (architecture.lackInJvm() != null) {
            throw new IllegalArgumentException(
                    "architecture " + architecture + " is refused: " + architecture.lackInJvm());
        }
        return architecture;
    }

    /** Why no pool in this JVM can have it; null if one can. */
    public @Nullable String lackInJvm() {
        return this == VIRTUAL && JDK < 21 ? "virtual threads need JDK 21 or newer, and this is JDK " + JDK : null;
    }
}
