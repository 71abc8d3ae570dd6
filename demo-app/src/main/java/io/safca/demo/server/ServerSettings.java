package io.safca.demo.server;

import java.time.Duration;

/** The pool's size, its queue's capacity, and how long each request waits for an imaginary back end: a mean and a deviation. */
public record ServerSettings(int threads, int queue, Duration serviceTime, Duration serviceDeviation) {
    /** Every request takes the same time. */
    public ServerSettings(int threads, int queue, Duration serviceTime) {
        this(threads, queue, serviceTime, Duration.ZERO);
    }

    public ServerSettings {
        if (threads < 2) {
            throw new IllegalArgumentException("the pool needs at least 2 threads, not " + threads);
        }
        if (queue < 1) {
            throw new IllegalArgumentException("the queue needs at least 1 slot, not " + queue);
        }
        if (serviceTime.isZero() && !serviceDeviation.isZero()) {
            throw new IllegalArgumentException("a service deviation needs a service time above 0s");
        }
    }
}
