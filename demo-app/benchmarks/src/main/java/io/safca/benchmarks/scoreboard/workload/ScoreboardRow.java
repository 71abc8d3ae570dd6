package io.safca.benchmarks.scoreboard.workload;

import io.safca.demo.load.LoadPhase;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;

/** A row of the scoreboard. Demand is a multiple of the fixed pool's capacity: its size over the run time. */
public enum ScoreboardRow {
    /** Tasks that wait. Three bursts at four times the calm rate. */
    BURST(4 * ScoreboardRow.CALM),
    /** The same bursts, of tasks that read a socket for a log-normal time. */
    NOISY(4 * ScoreboardRow.CALM),
    /** Tasks that wait, a step in demand, and an unbounded queue. */
    BACKLOG(3.2),
    /** Tasks that compute, on a pool with one thread for each core. */
    CPU(1.6),
    /** A downstream that slows with the square of its concurrency past the pool's size. */
    THRASH(2),
    /** Each task holds one of as many connections as the pool has threads. */
    CONNECTIONS(2),
    /** Calm load throughout. As many tasks in a row as the pool has threads never return. */
    HANG(ScoreboardRow.CALM),
    /** Overload throughout. The downstream thrashes only in the middle third. */
    SHIFTING(2.5),
    /** The other rows' calm rate, on a pool of twice their size. One task in eight turns a hundred times slower. */
    STUCK(ScoreboardRow.CALM),
    /** {@link #CONNECTIONS} with an unbounded queue. It is not scored, but followed until every task is answered. */
    OVERLOAD(2);

    /** The rows of a whole run. {@link #OVERLOAD} has a benchmark of its own. */
    public static final List<ScoreboardRow> SCORED = List.copyOf(EnumSet.range(BURST, STUCK));

    private static final double CALM = 0.7;

    private final double usualPeak;

    ScoreboardRow(double usualPeak) {
        this.usualPeak = usualPeak;
    }

    /** The fixed pool's size. Nobody gives pure computation more threads than cores, and a pool of one is serial. */
    public int poolSize(LoadScale scale, int cores) {
        return switch (this) {
            case CPU -> Math.max(2, cores);
            case STUCK -> 2 * scale.size();
            default -> scale.size();
        };
    }

    /** Whether more threads are all that the row needs. */
    public boolean threadsHelp() {
        return this == BURST || this == NOISY || this == BACKLOG;
    }

    /** Whether the residents can carry the calm load that follows the scored part. */
    public boolean calmsDown() {
        return this != HANG && this != OVERLOAD;
    }

    /** @param capacity the tasks that the fixed pool can finish in a second */
    List<LoadPhase> scoredPhases(LoadScale scale, double capacity) {
        Duration beat = Duration.ofNanos(scale.beatNanos());
        double peak = capacity * Objects.requireNonNullElse(scale.peak(), usualPeak);
        LoadPhase burst = new LoadPhase(LoadPhase.PhaseKind.BURST, beat, peak);
        LoadPhase lull = calm(scale.beatNanos() * 3 / 2, capacity);
        return switch (this) {
            case BURST, NOISY -> List.of(burst, lull, burst, lull, burst);
            case BACKLOG, CPU, THRASH, CONNECTIONS, OVERLOAD ->
                List.of(new LoadPhase(LoadPhase.PhaseKind.BURST, beat.multipliedBy(5), peak));
            case HANG, STUCK -> List.of(calm(5 * scale.beatNanos(), capacity));
            case SHIFTING -> List.of(new LoadPhase(LoadPhase.PhaseKind.BURST, beat.multipliedBy(6), peak));
        };
    }

    static LoadPhase calm(long nanos, double capacity) {
        return new LoadPhase(LoadPhase.PhaseKind.CALM, Duration.ofNanos(nanos), CALM * capacity);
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
