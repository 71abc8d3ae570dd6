package io.safca.policy.auto;

import io.safca.model.Sample;
import io.safca.policy.evidence.Baseline;
import io.safca.policy.evidence.StuckWorkers;

/**
 * What the workers that are not stuck spent and achieved in a span of time.
 *
 * <p>Completions alone read low as a burst begins, and come in waves; the run time of finished tasks reacts too late. So a
 * running task earns part of its completion as it ages, and the rest when it ends. The part follows a shifted exponential
 * with the baseline's mean and variation: a task of constant length earns it all evenly, a memoryless one nothing before
 * its end, and an overdue one nothing more. Then {@code done} is {@code busy / mean} for as long as tasks run at their usual
 * speed, however the load moves, and falls short as soon as they do not.
 *
 * @param busy the sum of the workers' time in tasks
 * @param done tasks' worth of progress
 */
record TaskProgress(double elapsed, double busy, double done, double completed, double failed) {
    static final TaskProgress NONE = new TaskProgress(0, 0, 0, 0, 0);

    static TaskProgress of(Sample sample, Baseline baseline, StuckWorkers stuck) {
        double mean = baseline.mean();
        double earnable = Math.max(0, 1 - baseline.variation());
        long since = sample.now() - sample.elapsed();
        double weight = sample.weight();
        double busy = 0;
        double done = 0;
        double completed = 0;
        double failed = 0;
        for (Sample.Running task : sample.running()) {
            if (!stuck.includes(task)) {
                long age = sample.now() - task.startedAt();
                long before = Math.max(0, since - task.startedAt());
                busy += age - before;
                done += Math.min(earnable, age / mean) - Math.min(earnable, before / mean);
            }
        }
        for (Sample.Finished task : sample.finished()) {
            if (!stuck.included(task)) {
                long before = Math.max(0, Math.min(task.ran(), since - task.startedAt()));
                busy += weight * (task.ran() - before);
                done += weight * (1 - Math.min(earnable, before / mean));
                completed += weight;
                failed += task.failed() ? weight : 0;
            }
        }
        return new TaskProgress((double) sample.elapsed(), busy, done, completed, failed);
    }

    TaskProgress plus(TaskProgress other) {
        return new TaskProgress(
                elapsed + other.elapsed,
                busy + other.busy,
                done + other.done,
                completed + other.completed,
                failed + other.failed);
    }

    TaskProgress times(double factor) {
        return new TaskProgress(elapsed * factor, busy * factor, done * factor, completed * factor, failed * factor);
    }

    /** The mean number of busy workers. */
    double threads() {
        return elapsed == 0 ? 0 : busy / elapsed;
    }

    /** Tasks a nanosecond. */
    double throughput() {
        return elapsed == 0 ? 0 : done / elapsed;
    }
}
