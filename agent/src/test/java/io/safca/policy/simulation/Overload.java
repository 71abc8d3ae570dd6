package io.safca.policy.simulation;

import static io.safca.policy.simulation.PoolSimulation.CALM;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PoolSettings;
import java.util.ArrayList;
import java.util.List;

/** The scoreboard's overloads and a few more, each of which defeats some fixed choice of executor. Each begins and ends calm. */
public enum Overload {
    BURST(2.8),
    NOISY(2.8),
    BACKLOG(3.2),
    CPU(1.6),
    THRASH(2),
    NOISY_THRASH(2),
    CONNECTIONS(2),
    NOISY_CONNECTIONS(2),
    SHIFTING(2.5),
    MIXED(2.8),
    MIXED_THRASH(2),
    WIDE_THRASH(4),
    YIELDING(2.5),
    STALLING(2.8),
    STUCK(CALM);

    public final double usualPeak;

    Overload(double usualPeak) {
        this.usualPeak = usualPeak;
    }

    /** All are offered the same tasks for one seed. */
    public enum Contender {
        FIXED,
        CACHED,
        AUTO
    }

    /**
     * How a run went.
     *
     * @param score the share of the overload's tasks that finished within ten run times
     * @param p99 of the response times of those that finished
     * @param loanReturn from the end of the overload to the first moment with no loan
     */
    public record Outcome(double score, long offered, long p99, long loanReturn, PoolSimulation simulation) {}

    public Outcome run(Contender contender, Scale scale, double peak, long seed) {
        PoolSimulation simulation =
                set(contender, this == CPU ? new Scale(SimulatedClock.CORES, scale.runMillis()) : scale, seed);
        SimulatedClock world = simulation.world;
        simulation.load.then(scale.beat() * 3 / 2, CALM);
        List<SimulatedLoad.Score> scores = overload(simulation.load, scale.beat(), peak);
        long fall = simulation.load.end();
        world.runUntil(fall);
        long loanReturn = contender == Contender.AUTO && this != STUCK ? simulation.calmDown(0) : 0;
        world.runUntil(fall + 10 * scale.run());
        long offered = scores.stream().mapToLong(SimulatedLoad.Score::offered).sum();
        double inTime =
                (double) scores.stream().mapToLong(SimulatedLoad.Score::inTime).sum();
        long[] responses = scores.stream()
                .flatMap(score -> score.responses().stream())
                .mapToLong(Long::longValue)
                .sorted()
                .toArray();
        long p99 = responses.length == 0 ? Nanos.NEVER : responses[responses.length * 99 / 100];
        return new Outcome(inTime / offered, offered, p99, loanReturn, simulation);
    }

    private PoolSimulation set(Contender contender, Scale scale, long seed) {
        SimulatedClock world = new SimulatedClock(seed);
        PoolSimulation simulation = new PoolSimulation(
                world,
                downstream(world, scale.size(), scale.beat()),
                scale,
                name().startsWith("NOISY") ? PoolSimulation.NOISY : PoolSimulation.EVEN,
                this == BACKLOG ? Sample.Queue.UNBOUNDED : 2 * scale.size(),
                PoolSettings.DEFAULT.withMode(contender == Contender.AUTO ? Mode.MANAGE : Mode.OFF));
        if (contender == Contender.CACHED) {
            simulation.liftEveryLimit();
        }
        return simulation;
    }

    private Downstream downstream(SimulatedClock world, int size, long beat) {
        return switch (this) {
            case BURST, NOISY, BACKLOG -> Downstream.unlimited(world);
            case CPU -> Downstream.computation(world);
            case THRASH, NOISY_THRASH -> Downstream.thrashing(world, size, 0, Nanos.NEVER);
            case CONNECTIONS, NOISY_CONNECTIONS -> Downstream.connections(world, size);
            case SHIFTING -> Downstream.thrashing(world, size, beat * 7 / 2, beat * 11 / 2);
            case MIXED -> Downstream.mixed(world, Downstream.unlimited(world));
            case MIXED_THRASH -> Downstream.mixed(world, Downstream.thrashing(world, size, 0, Nanos.NEVER));
            case WIDE_THRASH -> Downstream.thrashing(world, 3 * size, 0, Nanos.NEVER);
            case YIELDING -> Downstream.yielding(world, 10 * size);
            case STALLING -> Downstream.stalling(world, 701 * Nanos.MILLI, 9 * Nanos.MILLI);
            case STUCK -> Downstream.partlyStuck(world, beat * 3 / 2);
        };
    }

    private List<SimulatedLoad.Score> overload(SimulatedLoad load, long beat, double peak) {
        if (this != BURST && this != NOISY && this != MIXED) {
            return List.of(load.then((this == SHIFTING ? 6 : 5) * beat, peak));
        }
        List<SimulatedLoad.Score> scores = new ArrayList<>(List.of(load.then(beat, peak)));
        for (int burst = 1; burst < 3; burst++) {
            scores.add(load.then(beat * 3 / 2, CALM));
            scores.add(load.then(beat, peak));
        }
        return scores;
    }
}
