package io.safca.pool;

import org.jspecify.annotations.Nullable;

/** Hears of one pool's tasks, on the application's threads. It must not keep a task reachable. */
public interface TaskListener {
    void submitted(Object task);

    /** Whether {@link #ended} has to be called for every task. */
    boolean hearsEnds();

    /** The task is null if the worker did not get it from the pool. */
    void ended(@Nullable Object task, long waited, long ran, boolean failed);

    void rejected(@Nullable Object task);
}
