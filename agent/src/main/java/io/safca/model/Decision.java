package io.safca.model;

import io.safca.protocol.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * A policy's answer to one sample.
 *
 * @param reason the numbers behind a change that an operator should hear of; null when there is no news
 * @param lookAgainIn how soon the policy wants the next sample while the pool has work
 */
public record Decision(Plan plan, @Nullable String reason, long lookAgainIn) {
    public static final long USUAL_LOOK = 100 * Nanos.MILLI;

    public static Decision quiet(Plan plan) {
        return new Decision(plan, null, USUAL_LOOK);
    }

    public static Decision because(Plan plan, String reason) {
        return new Decision(plan, reason, USUAL_LOOK);
    }
}
