package io.safca.benchmarks.scoreboard.trial;

import io.safca.benchmarks.scoreboard.workload.LoadScale;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How the agent's loans ended once the load had fallen back to calm.
 *
 * @param returnMillis from the fall to the first moment with no borrowed thread; null if that never came
 * @param calmShare the share of the calm time after that moment in which a thread was borrowed again; 1 if it never came
 */
public record LoanReturn(@Nullable Double returnMillis, double calmShare) {
    /** How long a run waits for the loans to return. */
    static long patienceNanos(LoadScale scale) {
        return TimeUnit.SECONDS.toNanos(8) + 2 * scale.runNanos();
    }

    /** How long a run goes on after they have. */
    static long followNanos(LoadScale scale) {
        return Math.max(TimeUnit.SECONDS.toNanos(2), scale.deadlineNanos());
    }

    /** Reads the count of borrowed threads at each step of a run whose load fell at the given time. */
    static LoanReturn of(List<Integer> borrowed, long fall) {
        for (int step = TimeSeries.steps(fall); step < borrowed.size(); step++) {
            if (borrowed.get(step) == 0) {
                List<Integer> calm = borrowed.subList(step, borrowed.size());
                double lent = (double) calm.stream().filter(count -> count > 0).count();
                return new LoanReturn((step * TimeSeries.STEP_NANOS - fall) / 1e6, lent / calm.size());
            }
        }
        return new LoanReturn(null, 1);
    }
}
