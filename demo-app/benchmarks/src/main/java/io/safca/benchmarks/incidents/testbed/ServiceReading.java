package io.safca.benchmarks.incidents.testbed;

/**
 * What the service notes of itself every second. Callers are the most at once since the reading before.
 *
 * @param threads its platform threads
 * @param heapBytes what has survived a collection
 */
public record ServiceReading(
        long epochMillis,
        int databaseCallers,
        int partnerCallers,
        int cpuCallers,
        int threads,
        long heapBytes,
        long residentBytes) {}
