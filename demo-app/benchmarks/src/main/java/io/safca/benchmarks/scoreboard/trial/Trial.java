package io.safca.benchmarks.scoreboard.trial;

import io.safca.benchmarks.scoreboard.workload.LoadScale;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import io.safca.benchmarks.scoreboard.workload.TaskPlan;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;

/** Everything that defines one run. Of two results for equal trials, the newer counts. */
public record Trial(LoadScale scale, ScoreboardRow row, Contender contender, String agentOptions, long seed) {
    /** The contender, with the agent's options if it has any. */
    public String label() {
        return agentOptions.isEmpty() ? contender.toString() : contender + " " + agentOptions;
    }

    /** A name for files. */
    public String slug() {
        return scale.slug() + "-" + row + "-" + URLEncoder.encode(label(), StandardCharsets.UTF_8) + "-seed" + seed;
    }

    /** Whether the run goes on after the scored part, to see the loans return. */
    boolean watchesLoans() {
        return contender == Contender.AGENT && row.calmsDown();
    }

    /** The longest that calm load goes on after the scored part. */
    long tailNanos() {
        if (row == ScoreboardRow.OVERLOAD) {
            return TaskPlan.recoveryNanos(scale);
        }
        return watchesLoans() ? LoanReturn.patienceNanos(scale) + LoanReturn.followNanos(scale) : scale.deadlineNanos();
    }

    /** The longest that the load lasts. */
    public Duration longest() {
        return Duration.ofNanos(TaskPlan.scoredUntil(row, scale) + tailNanos());
    }

    public void requireFeasible(int cores) {
        TaskPlan.requireFeasible(row, scale, cores, tailNanos());
    }

    List<TaskPlan.Task> tasks(int cores) {
        return TaskPlan.draw(row, scale, cores, seed, tailNanos());
    }
}
