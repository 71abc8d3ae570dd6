package io.safca.console.predict;

import io.safca.console.predict.model.InstancePool;
import io.safca.console.predict.model.MeasuredNet;
import io.safca.console.predict.model.PoolNet;
import io.safca.console.predict.model.PoolScenario;
import io.safca.console.predict.model.Workload;
import java.util.OptionalInt;

/**
 * Answers questions about pools. The length of a run is a number of tasks and never a time, and each run starts from the
 * seed, so a question has the same answer on any machine and in any sweep.
 *
 * @param tasks how many arrivals each run measures, if not the default
 */
public record Predictor(long seed, OptionalInt tasks, ProgressLine progress) {
    private static final int DEFAULT_TASKS = 1_000_000;

    /** A search makes about seven runs. */
    private static final int SEARCH_TASKS = 200_000;

    /** The transitions of the plainest pool. A larger net gets fewer tasks, so that it takes about as long. */
    private static final double PLAIN_NET = 6;

    public ScenarioResult predict(PoolScenario scenario) {
        return predict(scenario, DEFAULT_TASKS);
    }

    public Prediction predict(InstancePool pool) {
        return BatchMeans.run(
                pool.experiment(), tasks.orElse(SEARCH_TASKS), seed, percent -> progress.at(pool.size(), percent));
    }

    /** The answer for a size at which no task waits. */
    public ScenarioResult ample(PoolScenario scenario) {
        Workload workload = scenario.workload();
        double clump = Math.max(1, workload.burstiness() * workload.burstiness());
        double size = workload.demand() + 6 * Math.sqrt(workload.demand() * clump) + 8 * clump;
        return predict(scenario.withThreads((int) Math.min(PoolScenario.MOST_THREADS, size)), SEARCH_TASKS);
    }

    /** The smallest size that meets the goal, by bisection; or, if none does, the {@link #ample} one. */
    public ScenarioResult smallest(PoolScenario scenario, SizingGoal goal) {
        ScenarioResult best = ample(scenario);
        if (!best.meets(goal)) {
            return best;
        }
        // Fewer threads than the accepted work keeps busy cannot do, unless more can be borrowed.
        int tooFew = scenario.borrows()
                ? 0
                : (int) Math.max(0, Math.ceil(scenario.workload().demand() * (1 - goal.rejectedRatio())) - 1);
        while (best.scenario().threads() - tooFew > 1) {
            int size = (tooFew + best.scenario().threads()) / 2;
            ScenarioResult answer = predict(scenario.withThreads(size), SEARCH_TASKS);
            if (answer.meets(goal)) {
                best = answer;
            } else {
                tooFew = size;
            }
        }
        return best;
    }

    private ScenarioResult predict(PoolScenario scenario, int plainTasks) {
        if (scenario.diverges()) {
            return new ScenarioResult(scenario, null);
        }
        MeasuredNet experiment = PoolNet.of(scenario);
        double share = Math.min(1, Math.pow(PLAIN_NET / experiment.net().transitionCount(), 1.5));
        return new ScenarioResult(
                scenario,
                BatchMeans.run(
                        experiment,
                        tasks.orElse((int) (plainTasks * share)),
                        seed,
                        percent -> progress.at(scenario.threads(), percent)));
    }
}
