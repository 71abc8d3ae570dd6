package io.safca.policy.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Nanos;
import io.safca.model.Plan;
import io.safca.model.PolicyName;
import io.safca.model.PoolSettings;
import io.safca.model.Sample;
import io.safca.model.Verdict;
import io.safca.policy.Planner;
import java.util.ArrayList;
import java.util.List;

/** Runs a planner on a simulated pool, at the times that the real loop would, and holds it to the invariants. */
public final class SimulatedLoop {
    private static final long SHORTEST_GAP = 2 * Nanos.MILLI;

    private final World world;
    private final SimulatedPool pool;
    private final PoolSettings settings;
    private final Planner planner = new Planner(Nanos.SECOND);
    private final List<News> news = new ArrayList<>();

    private long lookedAt;
    private long due;
    private Verdict verdict = Verdict.IDLE;
    private Plan plan = Plan.HSHA;

    /** A decision that an operator would hear of. */
    public record News(long at, int threads, String reason) {}

    public SimulatedLoop(World world, SimulatedPool pool, PolicyName policy) {
        this.world = world;
        this.pool = pool;
        this.settings = PoolSettings.DEFAULT.withPolicy(policy);
        pool.onLoan(() -> lookAt(Math.min(due, Math.max(world.now(), lookedAt + SHORTEST_GAP))));
        lookAt(world.now() + SHORTEST_GAP);
    }

    public Verdict verdict() {
        return verdict;
    }

    /** How many workers the plan lets run at once. */
    public int threads() {
        return pool.size() + plan.extra();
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
        Sample sample = pool.sample();
        Planner.Advice advice = planner.advise(sample, settings);
        plan = advice.decision().plan();
        verdict = advice.assessment().verdict();
        if (threads() < 1 || threads() > pool.ceiling()) {
            throw new AssertionError("a plan for " + threads() + " threads; the ceiling is " + pool.ceiling());
        }
        if (advice.decision().reason() != null) {
            news.add(new News(lookedAt, threads(), advice.decision().reason()));
        }
        pool.follow(plan);
        lookAt(lookedAt + Math.max(SHORTEST_GAP, advice.decision().lookAgainIn()));
    }

    /** No flapping: in no span of that length are there more than so many decisions. */
    public void assertAtMost(int decisions, long span) {
        for (int i = decisions; i < news.size(); i++) {
            assertThat(news.get(i).at() - news.get(i - decisions).at())
                    .as("the time taken by %s", news.subList(i - decisions, i + 1))
                    .isGreaterThan(span);
        }
    }
}
