package io.safca.samples.incidents;

import java.util.concurrent.TimeUnit;

/**
 * Arithmetic that takes 10 ms for each core, so that any machine carries 100 of them a second. The amount is fixed at the start,
 * because a loop on the clock would do less under contention, and a virtual thread cannot read its CPU time.
 */
final class Computation {
    private static final long NANOS_PER_CORE = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long CALIBRATION_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final int ROUNDS_PER_SLICE = 10_000;

    private final long slices;

    /** Where the calibration's result goes, so that the compiler cannot drop its work. */
    private long seed = 1;

    /** The quickest slice is one that was compiled, and that kept its core. */
    Computation() {
        long quickest = Long.MAX_VALUE;
        long start = System.nanoTime();
        for (long before = start; before - start < CALIBRATION_NANOS; ) {
            seed = slice(seed);
            long after = System.nanoTime();
            quickest = Math.min(quickest, after - before);
            before = after;
        }
        slices = NANOS_PER_CORE * Runtime.getRuntime().availableProcessors() / quickest;
    }

    long run() {
        long value = seed;
        for (long i = 0; i < slices; i++) {
            value = slice(value);
        }
        return value;
    }

    private static long slice(long from) {
        long value = from;
        for (int i = 0; i < ROUNDS_PER_SLICE; i++) {
            value ^= value << 13;
            value ^= value >>> 7;
            value ^= value << 17;
        }
        return value;
    }
}
