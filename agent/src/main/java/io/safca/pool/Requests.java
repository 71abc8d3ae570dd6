package io.safca.pool;

/** What a server's hook reports of the request on the current thread. It never throws, and a pair of calls may nest. */
public final class Requests {
    private Requests() {}

    /** The server's own pool hands a parsed request to the application. */
    public static void begins(String server) {
        try {
            WorkerState state = WorkerState.of(Thread.currentThread());
            if (state != null) {
                state.outcome.requestBegins(server);
            }
        } catch (Throwable e) {
            // One request goes unseen.
        }
    }

    /** The application has returned. The HTTP status is 500 if it threw, and 0 if the answer comes later. */
    public static void ends(int status) {
        try {
            WorkerState state = WorkerState.of(Thread.currentThread());
            if (state != null) {
                state.outcome.requestEnds(status >= 500 || status == 429);
            }
        } catch (Throwable e) {
            // As above.
        }
    }
}
