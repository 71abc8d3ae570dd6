package io.safca.pool.failure;

import io.safca.protocol.Nanos;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a loan was why tasks failed. One recall proves nothing, since a short outage ends by itself. So a probe tries the
 * loan again, and the next recall must stay free of failures for several times as long as that took. The {@link FailureGuard}'s
 * monitor guards it; the volatile fields are read without that.
 */
final class RecallTrial {
    /** What all the alarms together must amount to, against the rate that the recalls have shown. */
    private static final double PROOF = 20;

    private static final int RECALLS_FOR_A_LIMIT = 2;

    /** Where tasks have lately failed in runs with no loan out, that may be chance, and a limit takes this many. */
    private static final int RECALLS_AFTER_OUTAGE = 4;

    private static final long OUTAGE_MEMORY = 600 * Nanos.SECOND;
    private static final int FEWEST_TASKS = 30;
    private static final int RECALL_PER_PROBE = 4;
    private static final long LONGEST_RECALL = 30 * Nanos.SECOND;
    private static final int PROBE_PASSES_AFTER = 400;

    /** A partner's quota is often for each second, and a probe must have the time to use it up. */
    private static final long SHORTEST_PROBE = 2 * Nanos.SECOND;

    /** For the same reason, failures may go on for this long after a recall, and yet be the loan's doing. */
    private static final long LONGEST_AFTERMATH = 3 * Nanos.SECOND;

    /** What the tasks of a recall show. */
    enum Finding {
        NOTHING_YET,
        /** The failures go on with no loan. */
        OUTAGE,
        MENDED,
        /** Mended, and not for the first time. */
        LIMIT
    }

    /** The alarms of this trial, added up; null between trials. */
    private volatile @Nullable FailureAlarm alarm;

    /** From a recall until tasks are seen to succeed. */
    private volatile boolean inAftermath;

    private boolean hadAftermath;
    private int mendedRecalls;
    private long outageAt = -OUTAGE_MEMORY;
    private long recalledAt;
    private long recalledUntil;
    private long probedAt;
    private long lastTaskAt;

    /** The tasks that the present recall or probe has seen, and those that the recall needs. */
    private int seen;

    private int needed;
    private boolean failuresWentOn;

    @Nullable
    FailureAlarm alarm() {
        return alarm;
    }

    boolean inAftermath() {
        return inAftermath;
    }

    void end() {
        alarm = null;
        inAftermath = false;
        hadAftermath = false;
        mendedRecalls = 0;
        seen = 0;
    }

    void recalled(FailureAlarm cause, int size, long now) {
        FailureAlarm earlier = alarm;
        alarm = earlier == null ? cause : earlier.then(cause);
        needed = Math.max(Math.max(FEWEST_TASKS, 2 * size), Math.max(2 * cause.tasks, RECALL_PER_PROBE * seen));
        // An outage that comes back at intervals must have the time to come back during the recall too.
        recalledUntil =
                earlier == null ? now : now + Math.min(LONGEST_RECALL, (hadAftermath ? 4 : 2) * (now - recalledAt));
        recalledAt = now;
        lastTaskAt = now;
        inAftermath = cause.sign != FailureSign.TOO_SOON;
        seen = 0;
        failuresWentOn = false;
    }

    /** Hears of a task that began after the recall, and ran beside no loan. */
    Finding ended(int signs, UsualOutcomes usual, long now) {
        FailureAlarm cause = Objects.requireNonNull(alarm);
        FailureRate rate = usual.rate(cause.sign);
        if (inAftermath && failuresWentOn && now - lastTaskAt > Nanos.SECOND) {
            aftermathGoesOn(cause, rate); // The failures were an earlier burst's, and say nothing of this one.
        }
        lastTaskAt = now;
        rate.count(cause.sign.isIn(signs), /* following= */ false);
        failuresWentOn |= rate.worst(0).surprise() >= FailureGuard.ALARM;
        if (++seen < FEWEST_TASKS) {
            return Finding.NOTHING_YET;
        }
        boolean recentOutage = now - outageAt < OUTAGE_MEMORY;
        if (!failuresWentOn) {
            inAftermath = false;
            return seen >= needed && now >= recalledUntil
                    ? mended(cause, rate, recentOutage, now)
                    : Finding.NOTHING_YET;
        }
        if (inAftermath && !recentOutage && now - recalledAt < LONGEST_AFTERMATH) {
            aftermathGoesOn(cause, rate);
            return Finding.NOTHING_YET;
        }
        rate.adoptLatest();
        outageAt = cause.sign == FailureSign.TOO_SOON ? outageAt : now;
        return Finding.OUTAGE;
    }

    private void aftermathGoesOn(FailureAlarm cause, FailureRate rate) {
        hadAftermath = true;
        alarm = cause.underAnyLoan(); // That is what can use up a quota.
        failuresWentOn = false;
        seen = 0;
        rate.restart();
    }

    private Finding mended(FailureAlarm cause, FailureRate rate, boolean recentOutage, long now) {
        probedAt = now;
        seen = 0;
        return ++mendedRecalls >= (recentOutage ? RECALLS_AFTER_OUTAGE : RECALLS_FOR_A_LIMIT)
                        && FailureRate.surprise(cause.tasks, cause.failures, rate.usual()) >= PROOF
                ? Finding.LIMIT
                : Finding.MENDED;
    }

    /** Hears of a task of the probe that ran near the level of the failures, or above it. */
    boolean probePasses(long now) {
        return ++seen >= PROBE_PASSES_AFTER && now - probedAt >= SHORTEST_PROBE;
    }
}
