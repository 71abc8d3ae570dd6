package io.safca.benchmarks.load;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;

/** A workload of the scoreboard. Demand is a multiple of the fixed pool's capacity: its size over the run time. */
public enum Row {
    /** Tasks that wait. Three bursts at four times the calm rate. */
    BURST(4 * Row.CALM),
    /** The same bursts, of tasks that read a socket for a log-normal time. */
    NOISY(4 * Row.CALM),
    /** Tasks that wait, a step in demand, and an unbounded queue. */
    BACKLOG(3.2),
    /** Tasks that compute, on a pool with one thread for each core. */
    CPU(1.6),
    /** A downstream that slows with the square of its concurrency past the pool's size. */
    THRASH(2),
    /** Each task holds one of as many connections as the pool has threads. */
    CONNECTIONS(2),
    /** Calm load throughout. As many tasks in a row as the pool has threads never return. */
    HANG(Row.CALM),
    /** Overload throughout. The downstream thrashes only in the middle third. */
    SHIFTING(2.5);

    static final double CALM = 0.7;

    private final double usualPeak;

    Row(double usualPeak) {
        this.usualPeak = usualPeak;
    }

    /** The fixed pool's size. Nobody gives pure computation more threads than cores, and a pool of one is serial. */
    public int poolSize(LoadScale shape, int cores) {
        return this == CPU ? Math.max(2, cores) : shape.size();
    }

    /** Whether more threads are all that the row needs. */
    public boolean threadsHelp() {
        return this == BURST || this == NOISY || this == BACKLOG;
    }

    /** Whether the residents can carry the calm load that follows the scored part. */
    public boolean calmsDown() {
        return this != HANG;
    }

    List<Phase> scoredPhases(LoadScale shape) {
        long beat = shape.beatNanos();
        double peak = Objects.requireNonNullElse(shape.peak(), usualPeak);
        Phase burst = new Phase(beat, peak);
        Phase lull = new Phase(beat * 3 / 2, CALM);
        return switch (this) {
            case BURST, NOISY -> List.of(burst, lull, burst, lull, burst);
            case BACKLOG, CPU, THRASH, CONNECTIONS -> List.of(new Phase(5 * beat, peak));
            case HANG -> List.of(new Phase(5 * beat, CALM));
            case SHIFTING -> List.of(new Phase(6 * beat, peak));
        };
    }

    /** One task's run time as a multiple of the mean. */
    double drawRunTime(Random random) {
        double sigma = 0.8;
        return this == NOISY
                ? Math.exp(sigma * random.nextGaussian() - sigma * sigma / 2)
                : random.nextDouble(0.9, 1.1);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
