package io.safca.console.record;

import static io.safca.console.predict.NumberText.count;
import static io.safca.console.predict.NumberText.millis;
import static io.safca.console.predict.NumberText.number;
import static io.safca.console.predict.NumberText.percent;

import io.safca.console.predict.Prediction;
import io.safca.console.predict.Predictor;
import io.safca.console.predict.ScenarioResult;
import io.safca.console.predict.SizingGoal;
import io.safca.console.predict.model.Delay;
import io.safca.console.predict.model.DelayModel;
import io.safca.console.predict.model.PoolScenario;
import io.safca.console.predict.model.Workload;
import io.safca.console.text.Failure;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Ceiling;
import io.safca.protocol.state.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The size that a pool needs for the busiest ten seconds of a recording, with no borrowed thread.
 *
 * @param threads null if the recording supports no size
 * @param reasons the grounds for it, and any doubts
 */
public record Recommendation(PoolHistory pool, @Nullable Integer threads, String headline, List<String> reasons) {
    /** With no stated goal, waiting may add this much to the p99 of a pool in which nothing waits. */
    private static final double SLACK = 1.2;

    /** Fewer tasks say too little of the run time's deviation. */
    private static final int FEWEST_TASKS = 30;

    public static Recommendation of(PoolHistory pool, @Nullable Double p99Millis, Predictor predictor) {
        Optional<Delay> runTime = pool.runTime();
        long finished = pool.total(RecordedSample::completed);
        if (runTime.isEmpty() || finished < FEWEST_TASKS || pool.peakRate() == 0) {
            String reason = count(pool.total(RecordedSample::submitted), "task") + " arrived and " + finished
                    + " finished. A size needs " + FEWEST_TASKS + " that finish: record it under load.";
            return advice(pool, null, "Too little work to size it", reason);
        }
        Workload peak = new Workload(pool.peakRate(), 1, runTime.get());
        String load = "At the peak, " + number(peak.arrivalRate()) + " tasks a second of "
                + millis(peak.runTime().mean()) + " (deviation "
                + millis(peak.runTime().deviation())
                + ") keep " + number(peak.demand()) + " threads busy.";
        if (pool.last().kind().equals(Kind.SERIAL.name())) {
            return peak.demand() < 1
                    ? advice(pool, 1, "Keep 1 thread", load)
                    : advice(
                            pool, 1, "Keep 1 thread, but shorten its tasks or split the work: it cannot keep up", load);
        }
        PoolScenario scenario = new PoolScenario(
                peak, 1, pool.last().queueCapacity(), Architecture.HSHA, Ceiling.DEFAULT, 0, DelayModel.REFINED);
        try {
            return search(pool, scenario, p99Millis, predictor, load);
        } catch (Failure beyondTheModel) {
            return advice(pool, null, "The model cannot size it", load, "Its load takes too long to simulate.");
        }
    }

    private static Recommendation search(
            PoolHistory pool, PoolScenario scenario, @Nullable Double p99Millis, Predictor predictor, String load) {
        Prediction ample = predictor.ample(scenario).prediction();
        if (ample == null) {
            return advice(pool, null, "No size keeps up", load);
        }
        SizingGoal goal = new SizingGoal(
                p99Millis != null ? p99Millis : SLACK * ample.p99Response().value(), SizingGoal.DEFAULT_REJECTED);
        ScenarioResult answer = predictor.smallest(scenario, goal);
        String floor = millis(ample.p99Response().value());
        if (!answer.meets(goal)) {
            String why = "Even when no task waits, the p99 is about " + floor + ". Shorten the tasks, or raise --p99.";
            return advice(pool, null, "No size meets a p99 of " + millis(goal.p99Millis()), load, why);
        }
        Prediction found = Objects.requireNonNull(answer.prediction());
        int threads = answer.scenario().threads();
        return advice(
                pool,
                threads,
                headline(pool.last().size(), threads),
                load,
                "The smallest size with a p99 within " + millis(goal.p99Millis())
                        + (p99Millis == null ? " (a fifth above the " + floor + " with no waiting)" : "")
                        + " and at most " + percent(goal.rejectedRatio()) + " rejected is " + threads
                        + ". The model gives it a mean of "
                        + millis(found.meanResponse().value()) + " and a p99 of "
                        + millis(found.p99Response().value()) + ".");
    }

    private static String headline(int size, int threads) {
        if (size >= PoolScenario.MOST_THREADS) {
            return "It has no limit; " + count(threads, "thread") + " would do";
        }
        if (threads > size) {
            return "Raise it from " + size + " to " + count(threads, "thread");
        }
        return threads == size
                ? "Keep " + count(size, "thread")
                : "Its " + size + " threads are enough; " + threads + " would do";
    }

    private static Recommendation advice(
            PoolHistory pool, @Nullable Integer threads, String headline, String... grounds) {
        List<String> reasons = new ArrayList<>(List.of(grounds));
        reasons.addAll(PoolCaveats.of(pool));
        return new Recommendation(pool, threads, headline, reasons);
    }
}
