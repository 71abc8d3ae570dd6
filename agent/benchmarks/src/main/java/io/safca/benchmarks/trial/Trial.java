package io.safca.benchmarks.trial;

import io.safca.benchmarks.load.LoadScale;
import io.safca.benchmarks.load.Row;
import io.safca.benchmarks.load.Schedule;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;

/** Everything that defines one run. Of two results for equal trials, the newer counts. */
public record Trial(LoadScale shape, Row row, Contender contender, String agentOptions, long seed) {
    /** The contender, with the agent's options if it has any. */
    public String label() {
        return agentOptions.isEmpty() ? contender.toString() : contender + " " + agentOptions;
    }

    /** A name for files. */
    public String slug() {
        return shape.slug() + "-" + row + "-" + URLEncoder.encode(label(), StandardCharsets.UTF_8) + "-seed" + seed;
    }

    /** Whether the run goes on after the scored part, to see the loans return. */
    boolean watchesLoans() {
        return contender == Contender.AGENT && row.calmsDown();
    }

    /** The longest that calm load goes on after the scored part. */
    long tailNanos() {
        return watchesLoans() ? Loans.patienceNanos(shape) + Loans.followNanos(shape) : shape.deadlineNanos();
    }

    /** The longest that the load lasts. */
    public Duration longest() {
        return Duration.ofNanos(Schedule.scoredUntil(row, shape) + tailNanos());
    }

    public void requireFeasible(int cores) {
        Schedule.requireFeasible(row, shape, cores, tailNanos());
    }

    List<Schedule.Task> tasks(int cores) {
        return Schedule.draw(row, shape, cores, seed, tailNanos());
    }
}
