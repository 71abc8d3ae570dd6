package io.safca.samples;

/** An HTTP status, and the description of the thread that served the request. */
public record Answer(int status, String body) {
    static final int OK = 200;

    static Answer of(int status) {
        return new Answer(status, Thread.currentThread().toString());
    }
}
