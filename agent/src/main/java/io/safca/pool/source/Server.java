package io.safca.pool.source;

/** What a pool needs to know of the server whose requests it runs. */
public interface Server {
    /** As an operator knows it. */
    String title();

    /** Tells the tasks that the server gives its pool from those that the application gives it too. */
    boolean submits(Object task);

    /** Whether those of its tasks that never reach its hook are the application's work, and not its own housekeeping. */
    boolean carriesApplicationTasks();

    /** Whether this JVM has it take requests, and does not only use it as a library. */
    boolean isServing();

    /** At its hook: whether it gave the request to the current thread's pool, and does not run it wherever it arrived. */
    boolean dispatchedToCurrentThread();

    /** Stops or restarts the clock by which it would report the current thread as blocked. */
    void watchCurrentThread(boolean watched);

    /** Whether it starts a clock as a worker takes a request, so that one which is held may time out where a queued one would not. */
    boolean timesHeldRequests();
}
