package io.safca.benchmarks.overhead;

import java.util.Locale;

/** How a batch passes through the measured pool. */
public enum Flow {
    /** Two workers run the tasks while they are offered. Contention for the queue is most of the cost, and it varies. */
    STREAMED,
    /** One worker waits until the whole batch is queued. With no contention, every added instruction shows. */
    STAGED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
