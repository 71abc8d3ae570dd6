package io.safca.protocol;

/** The agent's times and durations are nanoseconds. Instants count from the agent's start, so they are positive. */
public final class Nanos {
    public static final long MILLI = 1_000_000;
    public static final long SECOND = 1000 * MILLI;

    /** Later than every instant, and safe to add a duration to. */
    public static final long NEVER = Long.MAX_VALUE / 2;

    private static final long ORIGIN = System.nanoTime() - 1;

    private Nanos() {}

    public static long now() {
        return System.nanoTime() - ORIGIN;
    }

    public static double perSecond(long count, long nanos) {
        return nanos <= 0 ? 0 : (double) count * SECOND / nanos;
    }
}
