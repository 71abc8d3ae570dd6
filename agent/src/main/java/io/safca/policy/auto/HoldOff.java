package io.safca.policy.auto;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * A bottleneck has been found, and the loan stays at what was shown to help: usually nothing. Meanwhile it measures the
 * throughput under full load, which the next {@link TrialStep} has to beat.
 */
final class HoldOff implements LendingPhase {
    private static final long LEAST_MEMORY = 60 * Nanos.SECOND;

    private final int extra;
    private final String finding;
    private final long since;
    private @Nullable Suspects suspects;
    private int slowButFinished;

    /** How long this waits before a step, and until when. */
    private final long rest;

    private final long restUntil;

    /** Tasks that started before this were slowed by the loan, and would make the base look low. */
    private long crowdedAt;

    private boolean wasClear;
    private long loadedAt;
    private TaskProgress window = TaskProgress.NONE;
    private @Nullable TaskProgress measured;

    /**
     * A hang looks like a bottleneck at first.
     *
     * @param stuck this many stuck workers would explain the alarm
     */
    record Suspects(int stuck, double borne) {}

    HoldOff(LoadSample look, int extra, String finding, long rest, @Nullable Suspects suspects) {
        this.extra = extra;
        this.finding = finding;
        this.suspects = suspects;
        this.rest = rest;
        this.restUntil = look.now() + rest;
        this.since = look.now();
        this.crowdedAt = look.now();
        this.loadedAt = look.now();
    }

    /** Cuts the loan to what {@code useful} threads need. */
    static Move recall(LoadSample look, double useful, String finding, @Nullable Suspects suspects) {
        int extra = useful < 1.2 * look.own() ? 0 : (int) (useful - look.own());
        return new Move(new HoldOff(look, extra, finding, 0, suspects), "extra threads do not help: " + finding);
    }

    @Override
    public int extra() {
        return extra;
    }

    @Override
    public String bottleneck() {
        return finding;
    }

    @Override
    public Move next(LoadSample look) {
        acquit(look);
        if (suspects != null && look.stuck() >= suspects.stuck()) {
            return new Move(
                    new OpenCredit(suspects.borne(), 0),
                    "the slow tasks were stuck, and others run at their usual speed");
        }
        if (look.busy() > look.own() + extra) {
            crowdedAt = look.now();
            wasClear = false;
            window = TaskProgress.NONE;
        }
        if (!look.sample().workWaits()) {
            measured = null;
            boolean forgotten = look.now() - loadedAt > Math.max(LEAST_MEMORY, 100 * look.run());
            return Move.to(forgotten ? new OpenCredit(0, 0) : this);
        }
        loadedAt = look.now();
        if (wasClear) {
            window = window.plus(look.work());
        }
        wasClear = isClear(look);
        if (look.spansRuns(window) && window.completed() >= TrialStep.tasksToJudge(look) / (rest == 0 ? 4 : 1)) {
            measured = window;
            window = TaskProgress.NONE;
        }
        return measured == null ? Move.to(this) : judge(look, measured);
    }

    /** When slow tasks do finish, the rest are slow too, and not stuck. */
    private void acquit(LoadSample look) {
        for (Sample.Finished task : look.sample().finished()) {
            slowButFinished += task.startedAt() < since && task.ran() > (2 + 4 * look.variation()) * look.run() ? 1 : 0;
        }
        if (suspects != null && slowButFinished > suspects.stuck() / 2) {
            suspects = null;
        }
    }

    private boolean isClear(LoadSample look) {
        long left = look.sample().running().stream()
                .filter(task ->
                        task.startedAt() <= crowdedAt && !look.evidence().stuck.includes(task))
                .count();
        return left <= look.own() * look.variation() / 4;
    }

    private Move judge(LoadSample look, TaskProgress base) {
        if (extra > 0 && look.useful(base) < 0.95 * look.fairUse(base.threads())) {
            return recall(look, look.useful(base), LoadSample.describe(base) + ", which fewer can", null);
        }
        return Move.to(look.now() < restUntil ? this : TrialStep.first(look, extra, base, finding, rest));
    }
}
