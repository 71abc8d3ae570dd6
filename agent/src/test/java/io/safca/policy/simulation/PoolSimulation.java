package io.safca.policy.simulation;

import io.safca.model.Plan;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.PoolSettings;

/** One pool in a world, with its load and its control loop. Each method that names a phase runs it to its end. */
public final class PoolSimulation {
    /** A demand that the residents carry. */
    public static final double CALM = 0.7;

    /** Sigmas of the log-normal run times. */
    public static final double EVEN = 0.06;

    public static final double NOISY = 0.8;

    public final SimulatedClock world;
    public final SimulatedPool pool;
    public final SimulatedLoop loop;
    public final SimulatedLoad load;

    private final Scale scale;
    private final Invariants invariants;

    public PoolSimulation(
            SimulatedClock world, Downstream downstream, Scale scale, double sigma, int queue, PoolSettings settings) {
        this.world = world;
        this.scale = scale;
        pool = new SimulatedPool(world, downstream, scale.size(), queue);
        invariants = new Invariants(scale);
        loop = new SimulatedLoop(world, pool, settings, invariants);
        load = new SimulatedLoad(world, pool, scale.run(), sigma);
    }

    /** Under {@code auto}, with even run times and a queue of twice the pool's size. */
    public PoolSimulation(SimulatedClock world, Downstream downstream, Scale scale) {
        this(world, downstream, scale, EVEN, 2 * scale.size(), PoolSettings.DEFAULT);
    }

    /** Gives every task a thread at once, as a cached pool does. The loop must only observe. */
    void liftEveryLimit() {
        pool.follow(Plan.of(Architecture.ELASTIC));
    }

    /** Gives the pool a history. */
    public PoolSimulation warmUp() {
        offer(scale.beat() * 3 / 2, CALM);
        return this;
    }

    public SimulatedLoad.Score offer(long nanos, double demand) {
        SimulatedLoad.Score score = load.then(nanos, demand);
        world.runUntil(load.end());
        return score;
    }

    /**
     * A calm load, under which every loan must return, but for the threads that replace {@code stuck} workers. Beside those,
     * a thread stays for as long as clumps use it, so the load then stops.
     */
    public long calmDown(int stuck) {
        long fall = world.now();
        while (pool.borrowed() > stuck && world.now() - fall <= invariants.loanPatience()) {
            offer(100 * Nanos.MILLI, stuck == 0 ? CALM : 0);
        }
        long took = world.now() - fall;
        invariants.checkReturn(took);
        return took;
    }
}
