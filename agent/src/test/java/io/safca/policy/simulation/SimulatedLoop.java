package io.safca.policy.simulation;

import io.safca.model.Assessment;
import io.safca.model.Lease;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.planner.Planner;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.state.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Runs a planner on a simulated pool, at the times that the real loop would, and holds it to the invariants. */
public final class SimulatedLoop {
    private static final long SHORTEST_GAP = 2 * Nanos.MILLI;

    private final SimulatedClock world;
    private final SimulatedPool pool;
    private final PoolSettings settings;
    private final Invariants invariants;
    private final Planner planner = new Planner(Nanos.SECOND, name -> {
        throw new AssertionError(name);
    });
    private final List<News> news = new ArrayList<>();
    private final List<Verdict> verdicts = new ArrayList<>();

    private long lookedAt;
    private long due;
    private long looks;
    private Assessment assessment = Assessment.IDLE;
    private Plan plan = Plan.HSHA;
    private Lease lease;

    /** A decision that an operator would hear of. */
    public record News(long at, int threads, String reason) {}

    SimulatedLoop(SimulatedClock world, SimulatedPool pool, PoolSettings settings, Invariants invariants) {
        this.world = world;
        this.pool = pool;
        this.settings = settings;
        this.invariants = invariants;
        if (settings.mode() != Mode.OFF) {
            pool.onLoan(() -> lookAt(Math.min(due, Math.max(world.now(), lookedAt + SHORTEST_GAP))));
            lookAt(world.now() + SHORTEST_GAP);
        }
    }

    public Assessment assessment() {
        return assessment;
    }

    /** Each verdict that it has changed to. */
    public List<Verdict> verdicts() {
        return verdicts;
    }

    /** How many workers the plan lets run at once. */
    public int threads() {
        return pool.size() + plan.extra();
    }

    /** Null ends it. */
    public void hold(Lease lease) {
        this.lease = lease;
    }

    public Lease.Exploring exploring() {
        return planner.exploring();
    }

    public long looks() {
        return looks;
    }

    public List<News> news() {
        return news;
    }

    private void lookAt(long instant) {
        due = instant;
        world.at(instant, () -> {
            if (due == instant && world.now() > lookedAt) {
                look();
            }
        });
    }

    private void look() {
        lookedAt = world.now();
        looks++;
        Sample sample = pool.sample(planner.ceiling(pool.ceiling(), settings));
        Planner.Advice advice = planner.advise(sample, settings, lease);
        plan = advice.decision().plan();
        if (advice.assessment().verdict() != assessment.verdict()) {
            verdicts.add(advice.assessment().verdict());
        }
        assessment = advice.assessment();
        invariants.check(sample, advice.decision());
        if (advice.decision().reason() != null) {
            news.add(new News(lookedAt, threads(), advice.decision().reason()));
        }
        if (settings.mode() == Mode.MANAGE) {
            // A thread takes a moment to start, so its task begins after the sample.
            world.at(lookedAt + Nanos.MILLI / 20, () -> pool.follow(plan));
        }
        lookAt(lookedAt + Math.max(SHORTEST_GAP, advice.decision().lookAgainIn()));
    }
}
