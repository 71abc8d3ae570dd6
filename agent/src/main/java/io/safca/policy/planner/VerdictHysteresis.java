package io.safca.policy.planner;

import io.safca.model.Assessment;
import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.state.Verdict;
import java.util.List;

/**
 * Keeps the verdict steady during an overload, in which the signs of its cause come and go. A graver verdict stands at once. A milder one
 * waits until the graver has been absent for a while, and far longer if that has come back before. The end of the overload never waits.
 */
final class VerdictHysteresis {
    private static final List<Verdict> BY_GRAVITY =
            List.of(Verdict.SATURATED, Verdict.DOWNSTREAM, Verdict.CPU_BOUND, Verdict.FAULTY);
    private static final long ABSENCE = 3 * Nanos.SECOND;
    private static final long ABSENCE_AFTER_RELAPSE = 30 * Nanos.SECOND;

    private Assessment standing = Assessment.IDLE;
    private long seenAt;
    private boolean eased;
    private boolean relapsed;

    Assessment steady(Assessment found, Sample sample) {
        int gravity = BY_GRAVITY.indexOf(found.verdict());
        int before = BY_GRAVITY.indexOf(standing.verdict());
        if (gravity >= 0 && gravity < before && !hasPassed(sample)) {
            long age = sample.now() - seenAt;
            String why = (age < Nanos.SECOND ? "" : Text.duration(age) + " ago, ") + standing.why();
            return new Assessment(standing.verdict(), why, found.stuck(), false);
        }
        relapsed = gravity >= 0 && (relapsed || (eased && gravity > before));
        eased = gravity >= 0 && (eased || gravity < before);
        standing = found;
        seenAt = sample.now();
        return found;
    }

    /** A fault has not while a task from its time still runs. */
    private boolean hasPassed(Sample sample) {
        return sample.now() - seenAt >= (relapsed ? ABSENCE_AFTER_RELAPSE : ABSENCE)
                && (standing.verdict() != Verdict.FAULTY
                        || sample.now() - seenAt >= ABSENCE_AFTER_RELAPSE
                        || sample.running().stream().noneMatch(task -> task.startedAt() <= seenAt));
    }
}
