package io.safca.limit;

import io.safca.protocol.Nanos;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A sequential test of whether more tasks at once bring more good completions. If they do, each task takes its usual time. If they do not,
 * it takes longer by the ratio of the concurrencies. So each task gets a threshold at the geometric mean of the two. It counts for a slowdown if it
 * has not succeeded by then, and else against one, with the log-likelihood ratio that the {@link Baseline} gives.
 *
 * <p>A task counts at its threshold, whenever it ends. So thrashing shows before the slowed tasks finish, and the short tasks that finish
 * first do not pass for a gain.
 */
final class SlowdownEstimator {
    private static final double GAIN = -4;
    private static final double SLOWDOWN = 5;

    /** Evidence is bounded, so that a few tasks can always overturn it. */
    private static final double MOST_EVIDENCE = 7;

    /** So many tasks are taken to go either way for other reasons, and none counts for more than one, so stuck ones prove nothing. */
    private static final double STRAY = 0.125;

    /** However large the step, a task that takes twice its time is slow. */
    private static final double LARGEST_RATIO = 4;

    /** What the scheduler may add to any task. */
    private static final long JITTER = Nanos.MILLI / 4;

    private static final int MOST_IN_FLIGHT = 2000;

    private final Baseline baseline;
    private final PriorityQueue<SlowdownSample> inFlight =
            new PriorityQueue<>(1, Comparator.comparingLong(SlowdownSample::dueAt));

    private double evidence;

    /** The tasks that the evidence rests on: how many, and their mean concurrency. */
    private int tasks;

    private double concurrency;

    private double completions;
    private double useful;
    private long updatedAt;

    SlowdownEstimator(Baseline baseline) {
        this.baseline = baseline;
    }

    /** A task beyond what is {@code proven} is tested against that. Any is also held to a part of its gain over the size. */
    @Nullable
    SlowdownSample observe(long startedAt, int concurrent, int proven, int size) {
        if (inFlight.size() == MOST_IN_FLIGHT) {
            return null;
        }
        double ratio =
                Math.min(LARGEST_RATIO, Math.max((double) concurrent / proven, Math.sqrt((double) concurrent / size)));
        double threshold = baseline.typical() * Math.sqrt(ratio) + JITTER;
        double usually = shareThatMisses(threshold);
        double ifSlowed = shareThatMisses(threshold / ratio);
        double ifMissed = Math.log(ifSlowed / usually);
        double ifMet = Math.log((1 - ifSlowed) / (1 - usually));
        double scale = Math.max(1, Math.max(ifMissed, -ifMet));
        SlowdownSample task =
                new SlowdownSample(baseline, startedAt, concurrent, (long) threshold, ifMet / scale, ifMissed / scale);
        inFlight.add(task);
        return task;
    }

    private double shareThatMisses(double threshold) {
        double share = baseline.failureShare() + (1 - baseline.failureShare()) * baseline.shareOver(threshold);
        return STRAY + (1 - 2 * STRAY) * share;
    }

    void completed(long ran, double count) {
        completions += baseline.isHit(ran) ? 0 : count;
    }

    /** Counts the tasks whose thresholds have passed, and returns the highest concurrency at which one met it with no doubt standing. */
    int update(long now, int proven) {
        double runs = (now - updatedAt) / baseline.mean();
        if (runs > 0) {
            useful += (1 - Math.exp(-runs)) * (completions / runs - useful);
            completions = 0;
            updatedAt = now;
        }
        int borne = 0;
        while (!inFlight.isEmpty() && inFlight.element().dueAt() <= now) {
            SlowdownSample task = inFlight.remove();
            if (task.evidence() != 0) {
                count(task, task.concurrency > proven);
                borne = evidence <= 0 ? Math.max(borne, task.concurrency) : borne;
            }
        }
        return borne;
    }

    /** A task within what is proven can clear a doubt, but shows no gain. */
    private void count(SlowdownSample task, boolean onTrial) {
        double sum = Math.min(MOST_EVIDENCE, evidence + task.evidence());
        evidence = onTrial ? sum : Math.max(sum, Math.min(0, evidence));
        if (evidence == 0) {
            restart();
        } else if (onTrial || evidence > 0) {
            concurrency += (task.concurrency - concurrency) / ++tasks;
        }
    }

    boolean showsGain() {
        return evidence <= GAIN;
    }

    boolean showsSlowdown() {
        return evidence >= SLOWDOWN;
    }

    /** At which it shows that. */
    int concurrency() {
        return (int) Math.round(concurrency);
    }

    /** How many times the tasks in flight were replaced meanwhile. */
    double rounds() {
        return tasks / Math.max(1, concurrency);
    }

    /** How many tasks at once would make the latest good completions, at their usual speed. */
    double useful() {
        return useful;
    }

    void restart() {
        evidence = 0;
        tasks = 0;
    }

    void forgetTasksInFlight() {
        inFlight.clear();
    }
}
