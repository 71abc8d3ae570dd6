package io.safca.model;

/** A way of staffing a pool's one queue. */
public enum Architecture {
    /** Half-sync/half-async: the pool's own workers, as the application built it. */
    HSHA,
    /** Dynamic thread creation: a new thread per task, which ends with the task. */
    DTC,
    /** Leader/followers: the pool's size in threads take turns to wait on the queue. */
    LF,
    /** Residents first; a task that would wait gets a borrowed thread. */
    ELASTIC;

    public static Architecture parse(String text) {
        return Choices.parse("architecture", text, Architecture.class);
    }
}
