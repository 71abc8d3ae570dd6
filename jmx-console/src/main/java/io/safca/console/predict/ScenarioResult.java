package io.safca.console.predict;

import org.jspecify.annotations.Nullable;

/** A scenario, and its figures. One that {@linkplain Scenario#diverges diverges} has none. */
public record ScenarioResult(Scenario scenario, @Nullable Prediction prediction) {
    public boolean meets(Goal goal) {
        return prediction != null && goal.isMetBy(prediction);
    }
}
