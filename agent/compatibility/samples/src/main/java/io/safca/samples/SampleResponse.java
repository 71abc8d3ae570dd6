package io.safca.samples;

/** An HTTP status, and the description of the thread that served the request. */
public record SampleResponse(int status, String body) {
    static final int OK = 200;

    static SampleResponse of(int status) {
        return new SampleResponse(status, Thread.currentThread().toString());
    }
}
