package io.safca.pool.failure;

import io.safca.model.Plan;
import io.safca.protocol.Nanos;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a loan from making tasks fail, as when a partner refuses the extra callers. Workers report each task as it ends, so
 * the loan stops before the next task starts.
 *
 * <pre>
 *   LENDING ──failures rise──▶ RECALLED ──they end──▶ PROBING ──they rise again──▶ RECALLED ──they end again──▶ LIMITED
 *      ▲                          │                      │
 *      └──────they go on──────────┴───they stay away─────┘
 * </pre>
 *
 * The {@link RecallTrial} judges each recall. Failures that go on with no loan become the usual rate.
 *
 * <p>A task's <em>level</em> is how many tasks ran beside it beyond the pool's size. One at level 0 or below trains the usual
 * rates, with no lock. The monitor guards all else, and is taken only while a loan is out or has just been recalled. The
 * volatile fields are read without it.
 */
public final class FailureGuard {
    /** Two failures in a row in a pool that never fails; once in 160,000 tries by chance. */
    static final double ALARM = 12;

    /** A probe expects the failures to come back, and need not let as many happen. */
    private static final double SECOND_ALARM = 8;

    /** From this surprise on, the loan does not grow. */
    private static final double SUSPICION = 4;

    /** Failures that are further apart than this many tasks do not belong together. */
    private static final int RUN_OF_FAILURES = 30;

    private static final int PROBE_IS_SLOWER_BY = 4;

    /** A recall in which nothing ends for this long, or for four run times, is a hang, whose rescue must go ahead. */
    private static final long HANG = 2 * Nanos.SECOND;

    /** Never changed. A pool has it until its first recall. */
    private static final RecallTrial NO_TRIAL = new RecallTrial();

    /** What the guard does for a pool. */
    public enum Duty {
        /** It only learns the usual rates: the pool has no loans, or an operator's. */
        NONE,
        /** A policy sets its own steps, and the guard stops them if tasks fail. */
        STOP,
        /** The loan also grows by {@link SlowStart}. */
        SLOW_START
    }

    private enum State {
        LENDING,
        RECALLED,
        PROBING,
        LIMITED
    }

    private final UsualOutcomes usual = new UsualOutcomes();
    private final SlowStart slowStart = new SlowStart();

    private volatile RecallTrial trial = NO_TRIAL;
    private volatile Duty duty = Duty.NONE;
    private volatile State state = State.LENDING;
    private volatile int size = 1;
    private volatile int mostExtra = Plan.UNLIMITED;

    /** Counts the recalls. A task that began before the last one is no evidence. */
    private volatile int recalls;

    /** The threads that stand in for stuck workers, which come on top of the loan for load. */
    private int replacements;

    private boolean hung;
    private int frozenAt = Plan.UNLIMITED;
    private int failingLevel;
    private int sinceFailure = Integer.MAX_VALUE;

    private long endedAt;

    /** The most threads that may be on loan, beside a standing loan. */
    public int mostExtra() {
        return mostExtra;
    }

    public int recalls() {
        return recalls;
    }

    /** Whether it wants to hear of every task, though no loan is out. */
    public boolean isRecalled() {
        return state == State.RECALLED;
    }

    /** {@code size} includes a standing loan. */
    public synchronized void serve(Duty next, int size) {
        if (next != duty || size != this.size) {
            duty = next;
            this.size = size;
            reset();
        }
    }

    /** Starts afresh, as when the limit that it found is in force. */
    public synchronized void reset() {
        slowStart.restart(openingLoan());
        lend();
    }

    private int openingLoan() {
        return duty == Duty.SLOW_START ? SlowStart.firstLoan(size) : Plan.UNLIMITED;
    }

    /** The loop's share: how many threads its policy wants in place of stuck workers. */
    public synchronized void review(int stuck, long now) {
        hung |= state == State.RECALLED && now - endedAt > Math.max(HANG, 4 * usual.run());
        replacements = state == State.RECALLED && !hung ? 0 : stuck;

        publish();
    }

    /** The alarms behind the recall that is in force; null if there is none. */
    public @Nullable FailureAlarm recall() {
        return state == State.RECALLED ? trial.alarm() : null;
    }

    /** The alarms that have proved a limit, until {@link #reset}; null if none have. */
    public @Nullable FailureAlarm proof() {
        return state == State.LIMITED ? trial.alarm() : null;
    }

    /** How long the next loan has to wait. */
    public long delay(long now) {
        return duty == Duty.SLOW_START || state == State.PROBING ? slowStart.delay(now) : 0;
    }

    public synchronized void lent(int loan, long now) {
        slowStart.lent(now, SlowStart.gap(usual.run(), size, loan) * (state == State.PROBING ? PROBE_IS_SLOWER_BY : 1));
    }

    /** A task has ended during a loan, at that level, and none waits. */
    public synchronized void demandIs(int level) {
        if (duty == Duty.SLOW_START && (state == State.LENDING || state == State.PROBING)) {
            slowStart.demandIs(Math.max(0, level - 1 - replacements), size);
            publish();
        }
    }

    /** A task is about to be rejected. One more thread cannot do worse than that, unless tasks have begun to fail. */
    public synchronized void admitOneMore(int extra) {
        if (state == State.LENDING) {
            slowStart.allow(extra + 1 - replacements);
            publish();
        }
    }

    /** By the pool's usual run time, for a task that has no endpoint's to go by. */
    public boolean isTooSoon(long ran) {
        return usual.isTooSoon(ran);
    }

    /**
     * Hears of a task that has ended, and returns whether that has changed the guard's state.
     *
     * @param shown the bits of the signs that it showed
     * @param recallsBefore {@link #recalls} as it began
     */
    public boolean ended(int shown, long ran, int levelAtStart, int levelAtEnd, int recallsBefore, long now) {

        int level = usual.isSuccess(shown) ? levelAtStart : Math.max(levelAtStart, levelAtEnd);
        if (recallsBefore != recalls) {
            return false;
        }
        if (level <= 0 && !trial.inAftermath()) {
            usual.learn(shown, ran, levelAtEnd > 0, state == State.RECALLED);
        }
        return duty != Duty.NONE
                && (level > 0 || state == State.RECALLED)
                && judge(shown, level, Math.min(level, levelAtEnd), recallsBefore, now);
    }

    /** A task proves only the level that has held {@code throughout} it, or the last of a burst would allow a loan for the next. */
    private synchronized boolean judge(int shown, int level, int throughout, int recallsBefore, long now) {
        State before = state;
        if (recallsBefore != recalls || before == State.LIMITED) {
            return false;
        }
        endedAt = now;
        if (before != State.RECALLED && level > 0) {
            judgeLoan(shown, level, Math.max(0, throughout - replacements), now);
        } else if (before == State.RECALLED && level <= replacements) {
            judgeRecall(shown, now);
        }
        publish();
        return state != before;
    }

    private void judgeLoan(int shown, int level, int proven, long now) {
        int forLoad = Math.max(0, level - replacements);
        boolean success = usual.isSuccess(shown);
        if (success) {
            sinceFailure += sinceFailure < RUN_OF_FAILURES ? 1 : 0;
        } else {
            failingLevel = sinceFailure >= RUN_OF_FAILURES ? forLoad : Math.min(failingLevel, forLoad);
            sinceFailure = 0;
        }
        double surprise = 0;
        for (FailureSign sign : FailureSign.ALL) {
            usual.rate(sign).count(sign.isIn(shown), /* following= */ true);
            FailureRate.Span worst = usual.rate(sign).worst(size + level);
            if (worst.surprise() >= (state == State.PROBING ? SECOND_ALARM : ALARM)) {
                recall(new FailureAlarm(sign, worst.failures(), worst.tasks(), failingLevel), now);
                return;
            }
            surprise = Math.max(surprise, worst.surprise());
        }
        frozenAt = surprise >= SUSPICION && sinceFailure < RUN_OF_FAILURES ? Math.min(frozenAt, level) : Plan.UNLIMITED;
        FailureAlarm earlier = trial.alarm();
        int failedAt = earlier == null ? 0 : earlier.level;
        boolean nearFailure = failedAt > 0 && 2 * forLoad >= failedAt;
        if (success && nearFailure && forLoad <= 2 * failedAt) {
            slowStart.succeededNearFailure(proven);
        } else if (success) {
            slowStart.succeeded(proven, size);
        }
        if (nearFailure && trial.probePasses(now)) {
            slowStart.allow(openingLoan());
            lend();
        }
    }

    private void recall(FailureAlarm cause, long now) {
        if (trial == NO_TRIAL) {
            trial = new RecallTrial();
        }
        trial.recalled(cause, size, now);
        replacements = 0;
        int before = recalls;
        recalls = before + 1;
        enter(State.RECALLED);
    }

    private void judgeRecall(int shown, long now) {
        switch (trial.ended(shown, usual, now)) {
            case NOTHING_YET -> {}
            case OUTAGE -> reset();
            case MENDED -> {
                slowStart.restart(1);
                enter(State.PROBING);
            }
            case LIMIT -> {
                slowStart.restart(Objects.requireNonNull(trial.alarm()).safeLoan());
                enter(State.LIMITED);
            }
        }
    }

    private void lend() {
        if (trial != NO_TRIAL) {
            trial.end();
        }
        enter(State.LENDING);
    }

    private void enter(State next) {
        state = next;
        hung = false;
        frozenAt = Plan.UNLIMITED;
        sinceFailure = Integer.MAX_VALUE;
        usual.restartCounts();
        publish();
    }

    private void publish() {
        int forLoad = state == State.RECALLED ? 0 : slowStart.allowed();
        mostExtra =
                duty == Duty.NONE ? Plan.UNLIMITED : Math.min(Math.max(frozenAt, replacements), forLoad + replacements);
    }
}
