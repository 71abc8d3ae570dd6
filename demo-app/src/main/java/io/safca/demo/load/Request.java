package io.safca.demo.load;

/**
 * A request after the load has ended. Times are nanoseconds from the start of the load.
 *
 * @param answeredNanos meaningless if the request is unanswered
 * @param newThread whether the thread that served it had served no earlier request
 */
public record Request(Arrival arrival, long sentNanos, RequestOutcome outcome, long answeredNanos, boolean newThread) {
    /** Counted from the planned arrival, so that a stall of the generator adds to it and hides nothing. */
    public long responseNanos() {
        return answeredNanos - arrival.nanos();
    }
}
