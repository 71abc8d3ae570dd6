package io.safca.pool;

import io.safca.model.Nanos;
import io.safca.model.Plan;
import io.safca.model.Text;
import java.util.List;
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
 * One recall proves nothing, since a short outage ends by itself. So the loan is tried again, and the next recall must stay
 * free of failures for several times as many tasks as that try lasted. Failures that go on with no loan become the usual rate.
 *
 * <p>A task's <em>level</em> is how many tasks ran beside it beyond the pool's size. One at level 0 or below trains the usual
 * rates, with no lock. The monitor guards all else, and is taken only while a loan is out or has just been recalled. The
 * volatile fields are read without it.
 */
public final class FailureGuard {
    /** Two failures in a row in a pool that never fails; once in 160,000 tries by chance. */
    private static final double ALARM = 12;

    /** A probe expects the failures to come back, and need not let as many happen. */
    private static final double SECOND_ALARM = 8;

    /** From this surprise on, the loan does not grow. */
    private static final double SUSPICION = 4;

    /** What all the alarms together must amount to, against the rate that the recalls have shown. */
    private static final double PROOF = 20;

    private static final int RECALLS_FOR_A_LIMIT = 2;

    /** Where tasks have lately failed in runs with no loan out, a limit takes this many more recalls. */
    private static final int RECALLS_AFTER_OUTAGE = 2;

    private static final long OUTAGE_MEMORY = 600 * Nanos.SECOND;
    private static final int SHORTEST_RECALL = 30;
    private static final long LONGEST_RECALL = 30 * Nanos.SECOND;
    private static final int RECALL_PER_PROBE = 4;
    private static final int PROBE_PASSES_AFTER = 400;
    /** A partner's quota is often for each second, and a probe must have the time to use it up. */
    private static final long SHORTEST_PROBE = 2 * Nanos.SECOND;

    /** For the same reason, failures may go on for this long after a recall, and yet be the loan's doing. */
    private static final long LONGEST_AFTERMATH = 3 * Nanos.SECOND;

    private static final int PROBE_IS_SLOWER_BY = 4;

    /** A recall in which nothing ends for this long, or for four run times, is a hang, whose rescue must go ahead. */
    private static final long HANG = 2 * Nanos.SECOND;

    /** A task ends too soon in under a quarter of the usual run time. Below this one, that is only noise. */
    private static final long SHORTEST_USUAL_RUN = 2 * Nanos.MILLI;

    private static final List<Sign> SIGNS = List.of(Sign.values());

    /** What the guard does for a pool. */
    public enum Duty {
        /** It only learns the usual rates: the pool has no loans, or an operator's. */
        NONE,
        /** A policy sets its own steps, and the guard stops them if tasks fail. */
        STOP,
        /** The loan also grows by {@link SlowStart}. */
        SLOW_START
    }

    /** How a task shows that it failed. */
    public enum Sign {
        FAILED(0, "failed or were answered with 5xx or 429"),
        THREW(1, "met an exception"),
        TOO_SOON(2, "ended far too soon");

        private final int index;
        private final String words;

        Sign(int index, String words) {
            this.index = index;
            this.words = words;
        }

        int bit() {
            return 1 << index;
        }
    }

    private enum State {
        LENDING,
        RECALLED,
        PROBING,
        LIMITED
    }

    /**
     * The failures that led to a recall.
     *
     * @param level the lowest at which they came
     */
    public record Alarm(Sign sign, int failures, int tasks, int level) {
        @Override
        public String toString() {
            return failures + " of " + Text.count(tasks, "task") + " " + sign.words + " with "
                    + Text.count(level, "thread") + " or more on loan";
        }
    }

    private final List<FailureRate> rates =
            List.of(new FailureRate(false), new FailureRate(false), new FailureRate(/* drifts= */ true));
    private final SlowStart slowStart = new SlowStart();

    private volatile Duty duty = Duty.NONE;
    private volatile State state = State.LENDING;
    private volatile int size = 1;
    private volatile int mostExtra = Plan.UNLIMITED;
    private volatile float usualRun;
    private volatile float tooSoonBelow;

    /** Counts the recalls. A task that began before the last one is no evidence. */
    private volatile int recalls;

    /** The alarms since the last clean probe, added up; null if there has been none. */
    private volatile @Nullable Alarm alarm;

    /** The threads that stand in for stuck workers, which come on top of the loan for load. */
    private int replacements;

    private boolean hung;
    private int frozenAt = Plan.UNLIMITED;
    private int failingLevel;
    private int sinceFailure = Integer.MAX_VALUE;

    private int mendedRecalls;
    private long outageAt = -OUTAGE_MEMORY;
    private long endedAt;
    private long recalledAt;
    private long recalledUntil;
    private long probedAt;

    /** The tasks that the present recall or probe has seen, and those that the recall needs. */
    private int seen;

    private int needed;
    private boolean failuresWentOn;

    /** From a recall until tasks are seen to succeed. They train nothing meanwhile. */
    private volatile boolean inAftermath;

    private boolean hadAftermath;

    /** The most threads that may be on loan, beside a standing loan. */
    int mostExtra() {
        return mostExtra;
    }

    int recalls() {
        return recalls;
    }

    /** Whether it wants to hear of every task, though no loan is out. */
    boolean isRecalled() {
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
        hung |= state == State.RECALLED && now - endedAt > Math.max(HANG, 4 * (long) usualRun);
        replacements = state == State.RECALLED && !hung ? 0 : stuck;

        publish();
    }

    /** The alarms behind the recall that is in force; null if there is none. */
    public @Nullable Alarm recall() {
        return state == State.RECALLED ? alarm : null;
    }

    /** The alarms that have proved a limit, until {@link #reset}; null if none have. */
    public @Nullable Alarm proof() {
        return state == State.LIMITED ? alarm : null;
    }

    /** The loan that stays safe after such alarms. It is well below their level, which was reached in a step. */
    public static int safeLoan(Alarm proof) {
        return Math.max(0, (proof.level - 2) / 2);
    }

    /** How long the next loan has to wait. */
    long delay(long now) {
        return duty == Duty.SLOW_START || state == State.PROBING ? slowStart.delay(now) : 0;
    }

    synchronized void lent(int loan, long now) {
        slowStart.lent(now, SlowStart.gap(usualRun, size, loan) * (state == State.PROBING ? PROBE_IS_SLOWER_BY : 1));
    }

    /** A task has ended during a loan, at that level, and none waits. */
    synchronized void demandIs(int level) {
        if (duty == Duty.SLOW_START && (state == State.LENDING || state == State.PROBING)) {
            slowStart.demandIs(Math.max(0, level - 1 - replacements), size);
            publish();
        }
    }

    /** A task is about to be rejected. One more thread cannot do worse than that, unless tasks have begun to fail. */
    synchronized void admitOneMore(int extra) {
        if (state == State.LENDING) {
            slowStart.allow(extra + 1 - replacements);
            publish();
        }
    }

    /**
     * Hears of a task that has ended, and returns whether that has changed the guard's state.
     *
     * @param signs the bits of the signs that it showed, but for {@code TOO_SOON}
     * @param recallsBefore {@link #recalls} as it began
     */
    boolean ended(int signs, long ran, int levelAtStart, int levelAtEnd, int recallsBefore, long now) {
        int shown = ran < tooSoonBelow ? signs | Sign.TOO_SOON.bit() : signs;
        int level = isSuccess(shown) ? levelAtStart : Math.max(levelAtStart, levelAtEnd);
        if (recallsBefore != recalls) {
            return false;
        }
        if (level <= 0 && !inAftermath) {
            learn(shown, ran);
        }
        return duty != Duty.NONE
                && (level > 0 || state == State.RECALLED)
                && judge(shown, level, Math.min(level, levelAtEnd), recallsBefore, now);
    }

    private boolean isSuccess(int shown) {
        return shown == 0
                || (!shows(shown, Sign.TOO_SOON) && !isTelling(shown, Sign.FAILED) && !isTelling(shown, Sign.THREW));
    }

    private boolean isTelling(int shown, Sign sign) {
        return shows(shown, sign) && !rate(sign).isRoutine();
    }

    private static boolean shows(int shown, Sign sign) {
        return (shown & sign.bit()) != 0;
    }

    private FailureRate rate(Sign sign) {
        return rates.get(sign.index);
    }

    private void learn(int shown, long ran) {
        for (int i = 0; i < SIGNS.size(); i++) {
            rates.get(i).learn(shows(shown, SIGNS.get(i)));
        }
        if (!isTelling(shown, Sign.FAILED)) {
            float before = usualRun;
            usualRun = before == 0 ? (float) ran : before + ((float) ran - before) / 32;
        }
        if (state != State.RECALLED) {
            tooSoonBelow = usualRun < SHORTEST_USUAL_RUN ? 0 : usualRun / 4;
        }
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
        boolean success = isSuccess(shown);
        if (success) {
            sinceFailure += sinceFailure < SHORTEST_RECALL ? 1 : 0;
        } else {
            failingLevel = sinceFailure >= SHORTEST_RECALL ? forLoad : Math.min(failingLevel, forLoad);
            sinceFailure = 0;
        }
        double surprise = 0;
        for (Sign sign : SIGNS) {
            rate(sign).count(shows(shown, sign), /* following= */ true);
            FailureRate.Span worst = rate(sign).worst(size + level);
            if (worst.surprise() >= (state == State.PROBING ? SECOND_ALARM : ALARM)) {
                recall(sign, worst, now);
                return;
            }
            surprise = Math.max(surprise, worst.surprise());
        }
        frozenAt = surprise >= SUSPICION && sinceFailure < SHORTEST_RECALL ? Math.min(frozenAt, level) : Plan.UNLIMITED;
        Alarm earlier = alarm;
        int failedAt = earlier == null ? 0 : earlier.level;
        boolean nearFailure = failedAt > 0 && 2 * forLoad >= failedAt;
        if (success && nearFailure && forLoad <= 2 * failedAt) {
            slowStart.succeededNearFailure(proven);
        } else if (success) {
            slowStart.succeeded(proven, size);
        }
        if (nearFailure && ++seen >= PROBE_PASSES_AFTER && now - probedAt >= SHORTEST_PROBE) {
            slowStart.allow(openingLoan());
            lend();
        }
    }

    private void recall(Sign sign, FailureRate.Span span, long now) {
        Alarm earlier = alarm;
        int level = Math.max(1, failingLevel);

        alarm = earlier == null || earlier.sign != sign
                ? new Alarm(sign, span.failures(), span.tasks(), level)
                : new Alarm(
                        sign,
                        earlier.failures + span.failures(),
                        earlier.tasks + span.tasks(),
                        Math.min(earlier.level, level));
        needed = Math.max(Math.max(SHORTEST_RECALL, 2 * size), Math.max(2 * span.tasks(), RECALL_PER_PROBE * seen));
        // An outage that comes back at intervals must have the time to come back during the recall too.
        recalledUntil =
                earlier == null ? now : now + Math.min(LONGEST_RECALL, (hadAftermath ? 4 : 2) * (now - recalledAt));
        recalledAt = now;
        replacements = 0;
        int before = recalls;
        recalls = before + 1;
        enter(State.RECALLED);
        inAftermath = sign != Sign.TOO_SOON;
    }

    private void judgeRecall(int shown, long now) {
        Alarm cause = Objects.requireNonNull(alarm);
        FailureRate rate = rate(cause.sign);
        rate.count(shows(shown, cause.sign), /* following= */ false);
        failuresWentOn |= rate.worst(0).surprise() >= ALARM;
        seen++;
        if (seen < SHORTEST_RECALL) {
            return;
        }
        boolean recentOutage = now - outageAt < OUTAGE_MEMORY;
        if (!failuresWentOn) {
            inAftermath = false;
            if (seen >= needed && now >= recalledUntil) {
                mended(cause, RECALLS_FOR_A_LIMIT + (recentOutage ? RECALLS_AFTER_OUTAGE : 0), now);
            }
        } else if (inAftermath && !recentOutage && now - recalledAt < LONGEST_AFTERMATH) {
            hadAftermath = true;
            alarm = new Alarm(cause.sign, cause.failures, cause.tasks, 1); // Any loan can use up a quota.
            failuresWentOn = false;
            seen = 0;
            rate.restart();
        } else {
            rate.adoptLatest();
            outageAt = cause.sign == Sign.TOO_SOON ? outageAt : now;
            slowStart.restart(openingLoan());
            lend();
        }
    }

    private void mended(Alarm cause, int enough, long now) {
        double surprise = FailureRate.surprise(
                cause.tasks, cause.failures, rate(cause.sign).usual());
        boolean proven = ++mendedRecalls >= enough && surprise >= PROOF;
        probedAt = now;
        slowStart.restart(proven ? safeLoan(cause) : 1);
        enter(proven ? State.LIMITED : State.PROBING);
    }

    private void lend() {
        alarm = null;
        mendedRecalls = 0;
        hadAftermath = false;
        enter(State.LENDING);
    }

    private void enter(State next) {
        state = next;
        seen = 0;
        hung = false;
        inAftermath = false;
        failuresWentOn = false;
        frozenAt = Plan.UNLIMITED;
        sinceFailure = Integer.MAX_VALUE;
        for (FailureRate rate : rates) {
            rate.restart();
        }
        publish();
    }

    private void publish() {
        int forLoad = state == State.RECALLED ? 0 : slowStart.allowed();
        mostExtra =
                duty == Duty.NONE ? Plan.UNLIMITED : Math.min(Math.max(frozenAt, replacements), forLoad + replacements);
    }
}
