package io.safca.pool.source;

/** What a pool needs to know of the server whose requests it runs. */
public interface Server {
    /** As an operator knows it. */
    String title();

    /** Tells the tasks that the server gives its pool from those that the application gives it too. */
    boolean submits(Object task);

    /** Whether it starts a clock as a worker takes a request, so that one which is held may time out where a queued one would not. */
    boolean timesHeldRequests();
}
