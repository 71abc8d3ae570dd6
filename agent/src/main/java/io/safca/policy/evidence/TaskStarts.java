package io.safca.policy.evidence;

import io.safca.limit.ConcurrencyLimit;
import io.safca.limit.SlowdownSample;
import io.safca.model.Sample;
import io.safca.model.Sample.Finished;
import io.safca.model.Sample.Running;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out from a pool's samples how many workers were busy as each task started. Tasks that started within the pool's size train its
 * baseline, and the others are evidence for its {@link ConcurrencyLimit}. Stuck workers count for neither.
 */
final class TaskStarts {
    private final ConcurrencyLimit limit;
    private final StuckWorkers stuck;

    /** The running tasks that started in a crowd, by that instant. */
    private TreeMap<Long, @Nullable SlowdownSample> crowded = new TreeMap<>();

    /**
     * Tasks that started before this may have been slowed by a large loan that came later. A small loan does not count, since leaving
     * out the tasks that overlap one would leave out the long ones.
     */
    private long crowdedUntil;

    TaskStarts(ConcurrencyLimit limit, StuckWorkers stuck) {
        this.limit = limit;
        this.stuck = stuck;
    }

    void add(Sample sample, int own) {
        int busy = sample.running().size() - stuck.count();
        crowdedUntil = busy > 1.5 * own + 1 ? sample.now() : crowdedUntil;
        if (sample.workers().borrowed() > 0 || sample.counts().threadsCreated() > 0 || !crowded.isEmpty()) {
            noteStarts(sample, own);
        }
        for (Finished task : sample.finished()) {
            long rounding = 1 + (task.ran() >> 22); // A run time travels as a float.
            Map.Entry<Long, @Nullable SlowdownSample> start = crowded.ceilingEntry(task.startedAt() - rounding);
            boolean inCrowd = start != null && start.getKey() <= task.startedAt() + rounding;
            boolean paused = sample.late() && task.ran() < 10 * sample.elapsed();
            if (paused || stuck.included(task)) {
                continue;
            }
            limit.ended(task.ran(), !task.failed(), busy, inCrowd || task.startedAt() <= crowdedUntil, sample.weight());
            SlowdownSample observed = start != null && inCrowd ? crowded.remove(start.getKey()) : null;
            if (observed != null) {
                observed.ended(task.ran(), !task.failed());
            }
        }
        keepOnly(sample.running());
    }

    private void noteStarts(Sample sample, int own) {
        List<Finished> finished =
                sample.finished().stream().filter(task -> !stuck.included(task)).toList();
        long[] starts = LongStream.concat(
                        sample.running().stream()
                                .filter(task -> !stuck.includes(task))
                                .mapToLong(Running::startedAt),
                        finished.stream().mapToLong(Finished::startedAt))
                .sorted()
                .toArray();
        long[] ends = finished.stream().mapToLong(Finished::at).sorted().toArray();
        for (int started = 0, ended = 0; started < starts.length; started++) {
            while (ended < ends.length && ends[ended] <= starts[started]) {
                ended++;
            }
            int busy = started + 1 - ended;
            long at = starts[started];
            if (busy > own && at > sample.now() - sample.elapsed() && !crowded.containsKey(at)) {
                crowded.put(at, limit.started(at, busy, own));
            }
        }
    }

    /** A task that has turned out to be stuck, or whose end no sample showed, is no evidence. */
    private void keepOnly(List<Running> running) {
        TreeMap<Long, @Nullable SlowdownSample> kept = new TreeMap<>();
        for (Running task : running) {
            if (!stuck.includes(task) && crowded.containsKey(task.startedAt())) {
                kept.put(task.startedAt(), crowded.remove(task.startedAt()));
            }
        }
        for (SlowdownSample lost : crowded.values()) {
            if (lost != null) {
                lost.discard();
            }
        }
        crowded = kept;
    }
}
