package io.safca.console.predict;

import io.safca.console.predict.model.PoolScenario;
import org.jspecify.annotations.Nullable;

/** A scenario, and its figures. One that {@linkplain PoolScenario#diverges diverges} has none. */
public record ScenarioResult(
        PoolScenario scenario, @Nullable Prediction prediction) {
    public boolean meets(SizingGoal goal) {
        return prediction != null && goal.isMetBy(prediction);
    }
}
