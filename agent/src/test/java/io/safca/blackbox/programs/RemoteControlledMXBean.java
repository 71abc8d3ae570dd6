package io.safca.blackbox.programs;

/** The operations of the {@link RemoteControlled}. */
public interface RemoteControlledMXBean {
    /** How a pool is built. */
    enum Style {
        FIXED,
        QUEUE_OF_TWO,
        CALLER_RUNS,
        PRIORITY,
        SCHEDULED
    }

    /** Starts a pool and all its threads, and returns when they wait for work. */
    void open(String pool, int size, Style style);

    /** Stops a pool at once, and waits until it has terminated. */
    void close(String pool) throws InterruptedException;

    /** Submits tasks that sleep, and does not wait for them. */
    void submit(String pool, int tasks, int millis);

    /** Submits one object many times while every worker is blocked, and empties the queue. */
    void repeat(String pool, int times) throws InterruptedException;

    /** Schedules a task for tomorrow. */
    void schedule(String pool);

    /** Submits tasks that wait for a monitor, which the thread {@code keeper} holds until the pool is released. */
    void block(String pool, int tasks) throws InterruptedException;

    void release(String pool);

    /** How many of a pool's blocked tasks have started and not ended. */
    int blocked(String pool);

    /** Makes pools at one site, two at a time, and gives each one task before it ends. */
    void churn(int pairs) throws InterruptedException;
}
