package io.safca.console.fleet.supervise.observe;

/**
 * What came of one probe's request.
 *
 * @param detail the same, for the operator
 */
public record ProbeResult(Result result, long millis, String detail) {
    /** From the best to the worst. */
    public enum Result {
        /** 2xx in time. */
        OK,
        /** No answer in time. */
        SLOW,
        /** 503 or 429, which is how an overloaded server says no. */
        REJECTED,
        /** Any other status, or a broken connection. */
        FAILED,
        /** The attempt to connect was turned down, as for a closed port. */
        REFUSED,
        /** The attempt to connect got no answer. */
        UNREACHABLE
    }

    public boolean ok() {
        return result == Result.OK;
    }

    /** Whether the fault could as well be in the supervisor's own network. */
    public boolean silent() {
        return result == Result.SLOW || result == Result.REFUSED || result == Result.UNREACHABLE;
    }

    public boolean failed() {
        return result == Result.FAILED || result == Result.REFUSED || result == Result.UNREACHABLE;
    }
}
