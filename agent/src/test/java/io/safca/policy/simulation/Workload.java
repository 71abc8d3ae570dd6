package io.safca.policy.simulation;

import io.safca.model.Nanos;
import io.safca.model.PolicyName;
import io.safca.model.Sample;
import java.util.ArrayList;
import java.util.List;

/** Overloads that each defeat some fixed choice of executor. Each begins calm, and ends with five calm seconds. */
public enum Workload {
    BURST(2.8),
    NOISY(2.8),
    BACKLOG(3.2),
    CPU(1.6),
    THRASH(2),
    NOISY_THRASH(2),
    CONNECTIONS(2),
    NOISY_CONNECTIONS(2),
    SHIFTING(2.5);

    public static final double CALM = 0.7;

    private final double usualPeak;

    Workload(double usualPeak) {
        this.usualPeak = usualPeak;
    }

    /** A pool's size, its tasks' run time, and the peak demand; 0 for the workload's own. */
    public record Scale(int size, long runMillis, double peak) {
        public long run() {
            return runMillis * Nanos.MILLI;
        }

        public long beat() {
            return Math.max(Nanos.SECOND, 20 * run());
        }
    }

    /**
     * How a run went.
     *
     * @param loanReturn from the end of the overload to the first moment with no loan
     */
    public record Outcome(double score, long offered, long loanReturn, SimulatedPool pool, SimulatedLoop loop) {}

    public Outcome run(PolicyName policy, Scale scale, long seed) {
        World world = new World(seed);
        int size = this == CPU ? World.CORES : scale.size();
        long beat = scale.beat();
        SimulatedPool pool = new SimulatedPool(
                world, downstream(world, size, beat), size, this == BACKLOG ? Sample.Queue.UNBOUNDED : 2 * size);
        SimulatedLoop loop = new SimulatedLoop(world, pool, policy);
        Load load = new Load(world, pool, scale.run(), name().startsWith("NOISY") ? 0.8 : 0.06);
        load.then(beat * 3 / 2, CALM);
        List<Load.Score> scores = overload(load, beat, scale.peak() == 0 ? usualPeak : scale.peak());
        long fall = load.end();
        load.then(Math.max(8 * Nanos.SECOND, beat), CALM);

        world.runUntil(fall);
        while (pool.borrowed() > 0 && world.now() < load.end()) {
            world.runUntil(world.now() + 100 * Nanos.MILLI);
        }
        long loanReturn = world.now() - fall;
        world.runUntil(fall + 10 * scale.run());
        long offered = scores.stream().mapToLong(Load.Score::offered).sum();
        double inTime = (double) scores.stream().mapToLong(Load.Score::inTime).sum();
        return new Outcome(inTime / offered, offered, loanReturn, pool, loop);
    }

    private Downstream downstream(World world, int size, long beat) {
        return switch (this) {
            case BURST, NOISY, BACKLOG -> Downstream.unlimited(world);
            case CPU -> Downstream.computation(world);
            case THRASH, NOISY_THRASH -> Downstream.thrashing(world, size, 0, Nanos.NEVER);
            case CONNECTIONS, NOISY_CONNECTIONS -> Downstream.connections(world, size);
            case SHIFTING -> Downstream.thrashing(world, size, beat * 7 / 2, beat * 11 / 2);
        };
    }

    private List<Load.Score> overload(Load load, long beat, double peak) {
        if (this != BURST && this != NOISY) {
            return List.of(load.then((this == SHIFTING ? 6 : 5) * beat, peak));
        }
        List<Load.Score> scores = new ArrayList<>(List.of(load.then(beat, peak)));
        for (int burst = 1; burst < 3; burst++) {
            scores.add(load.then(beat * 3 / 2, CALM));
            scores.add(load.then(beat, peak));
        }
        return scores;
    }
}
