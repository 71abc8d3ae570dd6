package io.safca.pool.failure;

import io.safca.protocol.Text;

/** The failures that led to one recall of a loan, or to several in a row. */
public final class FailureAlarm {
    final FailureSign sign;
    final int failures;
    final int tasks;

    /** The smallest loan under which they came. */
    final int level;

    FailureAlarm(FailureSign sign, int failures, int tasks, int level) {
        this.sign = sign;
        this.failures = failures;
        this.tasks = tasks;
        this.level = Math.max(1, level);
    }

    /** Only alarms of one sign add up. */
    FailureAlarm then(FailureAlarm next) {
        return next.sign != sign
                ? next
                : new FailureAlarm(sign, failures + next.failures, tasks + next.tasks, Math.min(level, next.level));
    }

    FailureAlarm underAnyLoan() {
        return new FailureAlarm(sign, failures, tasks, 1);
    }

    /** The loan that stays safe. It is well below the level of the failures, which was reached in a step, and counts tasks that only wait for a core. */
    public int safeLoan() {
        return Math.max(0, (level - 4) / 2);
    }

    @Override
    public String toString() {
        return failures + " of " + Text.count(tasks, "task") + " " + sign.words + " with " + Text.count(level, "thread")
                + " or more on loan";
    }
}
