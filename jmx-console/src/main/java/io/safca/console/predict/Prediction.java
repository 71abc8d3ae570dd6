package io.safca.console.predict;

/**
 * What a simulation found. Response times are of the tasks that were not rejected.
 *
 * @param throughput tasks finished in a second
 * @param createdPerBatch the threads or instances created in {@code tasks / BatchMeans.BATCHES} arrivals
 * @param tasks the arrivals that were measured
 */
public record Prediction(
        Estimate meanResponse,
        Estimate p99Response,
        Estimate rejectedRatio,
        Estimate throughput,
        Estimate createdPerSecond,
        Estimate createdPerBatch,
        int tasks) {}
