package io.safca.policy.evidence;

import static io.safca.protocol.Text.count;

import io.safca.limit.Baseline;
import io.safca.model.Sample;
import io.safca.model.Sample.Blocked;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;

/**
 * Tells stuck workers from slow ones. Age alone cannot: under overload every task is old. A worker is stuck when it is far
 * past the usual run time <em>and</em> a task that started later has finished normally, or when its wait is proven endless.
 * If nothing finishes there is no such evidence. That is a standstill, and only a trial thread can get some.
 */
public final class StuckWorkers {
    private static final long LEAST_AGE = 50 * Nanos.MILLI;
    private static final long LEAST_STANDSTILL = 100 * Nanos.MILLI;
    private static final long STANDSTILL_WITHOUT_HISTORY = 2 * Nanos.SECOND;
    private static final double MEMORY_OF_LONGEST = 10.0 * Nanos.SECOND;

    private final Baseline baseline;
    private final CpuUse cpu;

    /** Tasks that had started by this instant are stuck if they still run. */
    private long stuckBefore;

    private long overtakenBefore;
    private long lastFinish;
    private long lastRejection;
    private double longest;
    private int count;
    private int overtaken;
    private long stall;
    private long standstill;

    StuckWorkers(Baseline baseline, CpuUse cpu) {
        this.baseline = baseline;
        this.cpu = cpu;
    }

    void add(Sample sample) {
        longest *= Math.exp(-sample.elapsed() / Math.max(MEMORY_OF_LONGEST, 10 * longest));
        for (Sample.Finished task : sample.finished()) {
            if (task.limited()) {
                continue;
            }
            longest = Math.max(longest, (double) task.ran());
            if (baseline.known() && task.ran() <= (1.5 + baseline.variation()) * baseline.mean()) {
                overtakenBefore = Math.max(overtakenBefore, task.startedAt() - 1);
            }
        }
        lastFinish = sample.counts().completed() > 0 ? sample.now() : lastFinish;
        lastRejection = sample.counts().rejected() > 0 ? sample.now() : lastRejection;
        if (baseline.known() && !sample.late()) {
            giveUpOn(Math.min(overtakenBefore, sample.now() - farPastUsual()));
        }
        recount(sample);
        stall = measureStall(sample);
        boolean quiet = sample.now() - cpu.activeAt() >= LEAST_AGE || mostAreOnLocks(sample);
        standstill = quiet ? stall : 0;
    }

    private long farPastUsual() {
        return (long) Math.max(pastUsual(), 2 * longest);
    }

    private double pastUsual() {
        return Math.max(
                (double) (cpu.bound() ? Nanos.SECOND : LEAST_AGE), (3 + 6 * baseline.variation()) * baseline.mean());
    }

    private long measureStall(Sample sample) {
        long moved = lastFinish;
        for (Sample.Running task : sample.running()) {
            moved = Math.max(moved, task.startedAt());
        }
        boolean waiting = sample.queue().length() > 0 || lastRejection > moved;
        long still = sample.now() - moved;
        long enough = sample.workers().borrowed() > 0 && allAreOnLocks(sample) ? LEAST_STANDSTILL : overdue();
        return waiting && !sample.late() && !sample.running().isEmpty() && still >= enough ? still : 0;
    }

    /** How long nothing may finish before that is a standstill. */
    long overdue() {
        return baseline.known()
                ? Math.max(LEAST_STANDSTILL, (long) (1.5 * (1 + baseline.variation()) * baseline.mean()))
                : Math.max(STANDSTILL_WITHOUT_HISTORY, (long) (2 * longest));
    }

    public static boolean mostAreOnLocks(Sample sample) {
        long onLocks = sample.running().stream()
                .filter(task -> task.blocked() == Blocked.ON_LOCK)
                .count();
        return 2 * onLocks > sample.running().size();
    }

    /** Then no worker owns the lock, so this is no batch taking turns at it, and a trial that joins them is stuck too. */
    public static boolean allAreOnLocks(Sample sample) {
        return sample.running().stream().allMatch(task -> task.blocked() == Blocked.ON_LOCK);
    }

    /** A trial thread has finished a task, so the tasks that had started by that instant are stuck. */
    public void giveUpOn(long startedBy, Sample sample) {
        giveUpOn(startedBy);
        recount(sample);
    }

    private void giveUpOn(long startedBy) {
        stuckBefore = Math.max(stuckBefore, startedBy);
    }

    private void recount(Sample sample) {
        count = 0;
        overtaken = 0;
        long oldBefore = baseline.known() ? Math.min(overtakenBefore, sample.now() - (long) pastUsual()) : 0;
        for (Sample.Running task : sample.running()) {
            count += includes(task) ? 1 : 0;
            overtaken += includes(task) || task.startedAt() <= oldBefore ? 1 : 0;
        }
    }

    public boolean includes(Sample.Running task) {
        return task.blocked().proven() || task.limited() || task.startedAt() <= stuckBefore;
    }

    public boolean included(Sample.Finished task) {
        return task.limited() || task.startedAt() <= stuckBefore;
    }

    public int count() {
        return count;
    }

    /** The stuck workers, and those that would be if other tasks had not taken as long and ended. */
    public int overtaken() {
        return overtaken;
    }

    /** How long work has waited with nothing starting or finishing; 0 unless that is overdue. */
    public long stall() {
        return stall;
    }

    /** The same, but 0 while the workers compute. */
    public long standstill() {
        return standstill;
    }

    public long lastFinish() {
        return lastFinish;
    }

    /** For LF, which an operator has chosen, and so needs less proof: any worker far past the longest recent task. */
    public int countByAge(Sample sample) {
        long limit = Math.max(Nanos.SECOND, baseline.known() ? farPastUsual() : overdue());
        return (int) sample.running().stream()
                .filter(task -> task.blocked().proven()
                        || sample.now() - task.startedAt() > (includes(task) ? Nanos.SECOND : limit))
                .count();
    }

    public String describe(Sample sample) {
        long deadlocked = sample.running().stream()
                .filter(task -> task.blocked() == Blocked.DEADLOCKED)
                .count();
        long starved = sample.running().stream()
                .filter(task -> task.blocked() == Blocked.ON_OWN_TASK)
                .count();
        long oldest = sample.running().stream()
                .mapToLong(Sample.Running::startedAt)
                .min()
                .orElse(sample.now());
        String how;
        if (deadlocked > 0) {
            how = deadlocked + " in or behind a deadlock";
        } else if (starved > 0) {
            how = starved + " waiting for tasks in this pool's queue";
        } else {
            how = "while later tasks finished";
        }
        return Text.count(count(), "worker") + " stuck for up to " + Text.duration(sample.now() - oldest) + ", " + how;
    }
}
