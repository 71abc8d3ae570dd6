package io.safca.benchmarks.trial;

import io.safca.benchmarks.load.LoadScale;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How the agent's loans ended once the load had fallen back to calm.
 *
 * @param returnMillis from the fall to the first moment with no borrowed thread; null if that never came
 * @param calmShare the share of the calm time after that moment in which a thread was borrowed again; 1 if it never came
 */
public record Loans(@Nullable Double returnMillis, double calmShare) {
    /** How long a run waits for the loans to return. */
    static long patienceNanos(LoadScale shape) {
        return TimeUnit.SECONDS.toNanos(8) + 2 * shape.runNanos();
    }

    /** How long a run goes on after they have. */
    static long followNanos(LoadScale shape) {
        return Math.max(TimeUnit.SECONDS.toNanos(2), shape.deadlineNanos());
    }

    /** Reads the count of borrowed threads at each step of a run whose load fell at the given time. */
    static Loans of(List<Integer> borrowed, long fall) {
        for (int step = Series.steps(fall); step < borrowed.size(); step++) {
            if (borrowed.get(step) == 0) {
                List<Integer> calm = borrowed.subList(step, borrowed.size());
                double lent = (double) calm.stream().filter(count -> count > 0).count();
                return new Loans((step * Series.STEP_NANOS - fall) / 1e6, lent / calm.size());
            }
        }
        return new Loans(null, 1);
    }
}
