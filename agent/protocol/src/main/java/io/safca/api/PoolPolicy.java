package io.safca.api;

/**
 * A policy of your own. Name the class in {@code META-INF/services/io.safca.api.PoolPolicy}, give the jar as the option
 * {@code policy-jar}, and choose it as any other: {@code policy=NAME}.
 *
 * <p>Each pool gets an instance of its own, from the constructor with no parameters, and calls it on one thread at a time.
 */
public interface PoolPolicy {
    /** Up to 40 lower-case letters, digits and hyphens. */
    String name();

    /**
     * Called once an interval while the pool has work. The ceiling, the budgets, pins and constraints still apply. A policy
     * that throws, or takes over five seconds, is dropped for that pool, which returns to {@link Staffing#HSHA}.
     */
    Choice decide(Figures pool);

    /** The architectures that a policy may choose. */
    enum Staffing {
        HSHA,
        DTC,
        LF,
        ELASTIC
    }

    /**
     * A pool at this moment. The rates and the mean are over the time since the last call.
     *
     * @param size its own threads, and its standing loan
     * @param verdict as on its MBean, such as {@code SATURATED}
     */
    record Figures(
            String name,
            int size,
            int ceiling,
            int busyThreads,
            int borrowedThreads,
            int queueLength,
            double oldestWaitMillis,
            double arrivalRate,
            double throughput,
            double rejectionRate,
            double runMeanMillis,
            String verdict) {}

    /**
     * How to staff the pool until the next call.
     *
     * @param extraThreads the most threads beyond the pool's size; HSHA has none
     * @param reason goes to the event log when the choice differs from the last
     */
    record Choice(Staffing architecture, int extraThreads, String reason) {}
}
