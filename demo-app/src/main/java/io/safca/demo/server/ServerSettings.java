package io.safca.demo.server;

import java.time.Duration;

/** The pool's size, its queue's capacity, and how long each request waits for an imaginary back end. */
public record ServerSettings(int threads, int queue, Duration serviceTime) {
    public ServerSettings {
        if (threads < 2) {
            throw new IllegalArgumentException("the pool needs at least 2 threads, not " + threads);
        }
        if (queue < 1) {
            throw new IllegalArgumentException("the queue needs at least 1 slot, not " + queue);
        }
    }
}
