package io.safca.benchmarks.scoreboard.workload;

import io.safca.demo.figures.Percentiles;
import java.util.ArrayList;
import java.util.List;

/**
 * Pure computation: a fixed number of steps, so that a task takes longer when it shares a core. Reading the thread's
 * CPU clock would need no calibration, but virtual threads have none.
 */
final class Computation implements TaskBody {
    private static final int STEPS_PER_SLICE = 10_000;
    private static final long CALIBRATION_NANOS = 300_000_000;

    private final RunClock clock;
    private final long cutoff;
    private final long hopeless;
    private final double sliceNanos;

    /** Keeps the compiler from removing the steps. */
    private volatile long state = 1;

    Computation(RunClock clock, long cutoff, long meanRunTime) {
        this.clock = clock;
        this.cutoff = cutoff;
        this.hopeless = 10 * meanRunTime;
        this.sliceNanos = calibrate();
    }

    @Override
    public void perform(long runTime) {
        long start = clock.now();
        long value = state;
        for (long slices = Math.round(runTime / sliceNanos); slices > 0 && !abandoned(start); slices--) {
            value = slice(value);
        }
        state = value;
    }

    /** Late tasks give up after the cutoff, or hundreds of them would keep the run from ending. */
    private boolean abandoned(long start) {
        long now = clock.now();
        return now > cutoff && now - start > hopeless;
    }

    private double calibrate() {
        List<Long> times = new ArrayList<>();
        for (long end = clock.now() + CALIBRATION_NANOS; clock.now() < end; ) {
            long start = clock.now();
            state = slice(state);
            times.add(clock.now() - start);
        }
        return Percentiles.interpolated(
                times.stream().mapToDouble(Long::doubleValue).toArray(), 25);
    }

    private static long slice(long seed) {
        long value = seed;
        for (int i = 0; i < STEPS_PER_SLICE; i++) {
            value ^= value << 13;
            value ^= value >>> 7;
            value ^= value << 17;
        }
        return value;
    }
}
