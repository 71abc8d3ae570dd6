package io.safca.policy.simulation;

import io.safca.protocol.Nanos;

/** A pool's size, and its tasks' mean run time. */
public record Scale(int size, long runMillis) {
    /** The scale at which the policies were tuned. */
    public static final Scale USUAL = new Scale(16, 20);

    public long run() {
        return runMillis * Nanos.MILLI;
    }

    /** The unit of phase lengths, as on the scoreboard. */
    public long beat() {
        return Math.max(Nanos.SECOND, 20 * run());
    }
}
