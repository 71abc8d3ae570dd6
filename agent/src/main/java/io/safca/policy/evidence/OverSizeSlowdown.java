package io.safca.policy.evidence;

import io.safca.model.Sample;
import io.safca.model.Sample.Finished;
import io.safca.model.Sample.Running;
import io.safca.protocol.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * How tasks fare that start with more workers busy than the pool has of its own. Nothing can show a slowdown sooner than one
 * run time into a burst, and by then a thrashing downstream has been fed for many more. But a calm load comes in clumps, and
 * each clump that gets a thread or two is a small, safe experiment, whose result is known before the burst.
 *
 * <p>It is a sequential test on log run times. If threads help, a task that starts as one of c runs as usual; if they do not,
 * it takes c / own times as long.
 */
public final class OverSizeSlowdown {
    private static final double CONVINCING = 4;

    /** Evidence is bounded, so that a few tasks can always overturn it. */
    private static final double MOST_EVIDENCE = 8;

    private static final int MOST_EXPERIMENTS = 100;
    private static final double LEAST_DEVIATION = 0.08;

    private final Baseline baseline;

    /** How many workers were busy as each crowded task started, by that instant. */
    private TreeMap<Long, Integer> crowds = new TreeMap<>();

    private List<Crowded> latest = List.of();
    private double evidence;
    private long experiments;
    private long helpedAt = -Nanos.NEVER;

    private record Crowded(int busy, long ran) {}

    OverSizeSlowdown(Baseline baseline) {
        this.baseline = baseline;
    }

    /** Returns the finished tasks that had started in no crowd. */
    List<Finished> add(Sample sample, StuckWorkers stuck, int own) {
        latest = List.of();
        if (crowds.isEmpty()
                && sample.workers().borrowed() == 0
                && sample.counts().threadsCreated() == 0) {
            return sample.finished();
        }
        List<Running> running =
                sample.running().stream().filter(task -> !stuck.includes(task)).toList();
        noteStarts(sample, running, own);

        latest = new ArrayList<>();
        List<Finished> alone = new ArrayList<>();
        for (Finished task : sample.finished()) {
            long rounding = 1 + (task.ran() >> 22); // A run time travels as a float.
            Map.Entry<Long, Integer> crowd = crowds.ceilingEntry(task.startedAt() - rounding);
            if (crowd == null || crowd.getKey() > task.startedAt() + rounding) {
                alone.add(task);
            } else if (baseline.known() && !sample.late() && !stuck.included(task)) {
                latest.add(new Crowded(crowd.getValue(), task.ran()));
            }
        }
        experiments += latest.size();
        evidence = Math.max(-MOST_EVIDENCE, Math.min(MOST_EVIDENCE, evidence + latestEvidence(own)));
        helpedAt = evidence == -MOST_EVIDENCE && running.size() > 1.5 * own ? sample.now() : helpedAt;
        keepOnly(running);
        return alone;
    }

    private void noteStarts(Sample sample, List<Running> running, int own) {
        long[] starts = LongStream.concat(
                        running.stream().mapToLong(Running::startedAt),
                        sample.finished().stream().mapToLong(Finished::startedAt))
                .sorted()
                .toArray();
        long[] ends =
                sample.finished().stream().mapToLong(Finished::at).sorted().toArray();
        for (int started = 0, ended = 0; started < starts.length; started++) {
            while (ended < ends.length && ends[ended] <= starts[started]) {
                ended++;
            }
            int busy = started + 1 - ended;
            if (busy > own && starts[started] > sample.now() - sample.elapsed()) {
                crowds.put(starts[started], busy);
            }
        }
    }

    private void keepOnly(List<Running> running) {
        TreeMap<Long, Integer> kept = new TreeMap<>();
        for (Running task : running) {
            Integer busy = crowds.get(task.startedAt());
            if (busy != null) {
                kept.put(task.startedAt(), busy);
            }
        }
        crowds = kept;
    }

    /**
     * The log-likelihood ratio, over the last sample's tasks, that workers beyond {@code knee} add nothing, against their
     * running at the usual speed. No task counts for more than one, so that an outlier proves nothing.
     */
    public double latestEvidence(double knee) {
        double sum = 0;
        for (Crowded task : latest) {
            double deviation = Math.max(LEAST_DEVIATION, baseline.logDeviation());
            double feared = Math.max(0, Math.log(task.busy / knee));
            double seen = Math.log((double) Math.max(1, task.ran)) - baseline.meanLog() - baseline.doubt() / 2;
            sum += Math.max(-1, Math.min(1, (seen - feared / 2) * feared / (deviation * deviation)));
        }
        return sum;
    }

    /** When a large loan last ran tasks at their usual speed. */
    public long helpedAt() {
        return helpedAt;
    }

    public boolean slowsTasks() {
        return evidence >= CONVINCING;
    }

    public boolean sparesTasks() {
        return evidence <= -CONVINCING;
    }

    /** Whether clumps still have something to teach. */
    public boolean unknown() {
        return Math.abs(evidence) < MOST_EVIDENCE && experiments < MOST_EXPERIMENTS;
    }
}
