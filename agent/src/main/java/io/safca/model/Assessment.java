package io.safca.model;

import io.safca.protocol.Text;
import io.safca.protocol.state.Verdict;

/**
 * What the analysis makes of a pool.
 *
 * @param why the numbers behind the verdict, as a sentence
 * @param stuck how many workers are taken to be stuck
 * @param unproven how many of those are taken so only because nothing finishes. No thread replaces them.
 * @param deadlocked whether every running task is in or behind a deadlock, and there is one
 */
public record Assessment(Verdict verdict, String why, int stuck, int unproven, boolean deadlocked) {
    public static final Assessment IDLE = new Assessment(Verdict.IDLE, "no task is running or waiting", 0, false);

    public Assessment(Verdict verdict, String why, int stuck, boolean deadlocked) {
        this(verdict, why, stuck, 0, deadlocked);
    }

    /** What is left of this assessment when the control loop has not renewed it. */
    public Assessment stale(long stalledFor) {
        String cause = "the agent's control loop has been stalled for " + Text.duration(stalledFor)
                + ", so its verdicts, rates and plans are old; a thread dump shows where safca-loop is";
        return new Assessment(Verdict.UNKNOWN, cause, stuck, unproven, false);
    }
}
