package io.safca.console.advice;

import static io.safca.console.predict.NumberText.millis;
import static io.safca.console.predict.NumberText.percent;

import io.safca.console.predict.Prediction;
import io.safca.console.predict.Predictor;
import io.safca.console.predict.ScenarioResult;
import io.safca.console.predict.SizingGoal;
import io.safca.console.predict.model.DelayModel;
import io.safca.console.predict.model.PoolScenario;
import io.safca.console.text.Failure;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Ceiling;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The smallest size that carries a load for ever, by {@code predict}'s model.
 *
 * @param threads null if there is none
 * @param finding what the model expects of that size, or the headline that says there is none
 */
record Sizing(@Nullable Integer threads, String finding) {
    /** With no stated goal, waiting may add this much to the p99 of a pool in which nothing waits. */
    private static final double SLACK = 1.2;

    static Sizing of(Need.Known need, int queue, @Nullable Double p99Millis, Predictor predictor) {
        PoolScenario scenario =
                new PoolScenario(need.load(), 1, queue, Architecture.HSHA, Ceiling.DEFAULT, 0, DelayModel.REFINED);
        try {
            return search(scenario, need.spreadKnown(), p99Millis, predictor);
        } catch (Failure beyondTheModel) {
            return new Sizing(null, "The model cannot size it: its load takes too long to simulate");
        }
    }

    private static Sizing search(
            PoolScenario scenario, boolean spreadKnown, @Nullable Double p99Millis, Predictor predictor) {
        Prediction ample = predictor.ample(scenario).prediction();
        if (ample == null) {
            return new Sizing(null, "No size keeps up");
        }
        double floor = ample.p99Response().value();
        SizingGoal goal = new SizingGoal(p99Millis != null ? p99Millis : SLACK * floor, SizingGoal.DEFAULT_REJECTED);
        ScenarioResult answer = predictor.smallest(scenario, goal);
        if (!answer.meets(goal)) {
            return new Sizing(
                    null,
                    "No size meets a p99 of " + millis(goal.p99Millis()) + ": with no waiting it is " + millis(floor));
        }
        Prediction found = Objects.requireNonNull(answer.prediction());
        int threads = answer.scenario().threads();
        return new Sizing(
                threads,
                "With " + threads + " threads, predict expects a mean response of "
                        + millis(found.meanResponse().value())
                        + (spreadKnown
                                ? ", a p99 of " + millis(found.p99Response().value())
                                : "")
                        + " and " + percent(found.rejectedRatio().value()) + " rejected.");
    }
}
