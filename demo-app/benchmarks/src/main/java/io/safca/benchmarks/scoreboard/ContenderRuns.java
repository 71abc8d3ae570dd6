package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.scoreboard.trial.LoanReturn;
import io.safca.benchmarks.scoreboard.trial.Trial;
import io.safca.benchmarks.scoreboard.trial.TrialResult;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.descriptive.Max;
import org.apache.commons.statistics.descriptive.Mean;
import org.jspecify.annotations.Nullable;

/** One contender's runs on one row, over the seeds. A time that never came is infinite. */
record ContenderRuns(List<TrialResult> runs) {
    Trial trial() {
        return runs.get(0).trial();
    }

    /** The mean score. */
    double score() {
        return Mean.of(scores()).getAsDouble();
    }

    double[] scores() {
        return each(run -> run.score().share());
    }

    /** The median run's p99, since percentiles cannot be averaged. */
    double p99Millis() {
        double[] sorted = Arrays.stream(each(run -> orNever(run.score().p99Millis())))
                .sorted()
                .toArray();
        return sorted[sorted.length / 2];
    }

    /** The mean. */
    double threadsCreated() {
        return Mean.of(each(TrialResult::threadsCreated)).getAsDouble();
    }

    /** The worst run's. */
    double loanReturnMillis() {
        return Max.of(each(run -> orNever(loans(run).returnMillis()))).getAsDouble();
    }

    /** The mean. */
    double calmLoanShare() {
        return Mean.of(each(run -> loans(run).calmShare())).getAsDouble();
    }

    /** The worst run's. */
    double recoveryMillis() {
        return Max.of(each(run -> orNever(run.recoveryMillis()))).getAsDouble();
    }

    private double[] each(ToDoubleFunction<TrialResult> figure) {
        return runs.stream().mapToDouble(figure).toArray();
    }

    private static LoanReturn loans(TrialResult run) {
        return Objects.requireNonNull(run.loans(), "the run did not watch loans");
    }

    private static double orNever(@Nullable Double millis) {
        return millis == null ? Double.POSITIVE_INFINITY : millis;
    }
}
