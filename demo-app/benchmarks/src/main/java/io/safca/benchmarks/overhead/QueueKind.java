package io.safca.benchmarks.overhead;

import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The queue of the measured pool. */
public enum QueueKind {
    ARRAY,
    LINKED;

    BlockingQueue<Runnable> create(int capacity) {
        return this == ARRAY ? new ArrayBlockingQueue<>(capacity) : new LinkedBlockingQueue<>(capacity);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
