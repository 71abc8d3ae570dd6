package io.safca.protocol.settings;

import io.safca.protocol.Nanos;

/**
 * An operator's choice of architecture, which the loop leaves alone.
 *
 * @param until the instant at which it expires, or {@link Nanos#NEVER}
 */
public record Pin(Architecture architecture, long until) {
    private static final long LONGEST_SECONDS = 10L * 365 * 24 * 3600;

    /** A pin from now on; 0 seconds means no expiry. */
    public static Pin lasting(Architecture architecture, long seconds) {
        if (seconds < 0) {
            throw new IllegalArgumentException("a pin cannot last " + seconds + " seconds; 0 means no expiry");
        }
        boolean endless = seconds == 0 || seconds > LONGEST_SECONDS;
        return new Pin(architecture, endless ? Nanos.NEVER : Nanos.now() + seconds * Nanos.SECOND);
    }

    /** Rounded up, so that 0 only ever means no expiry. */
    public long secondsLeft() {
        return until == Nanos.NEVER ? 0 : Math.max(1, (until - Nanos.now() + Nanos.SECOND - 1) / Nanos.SECOND);
    }

    public String term() {
        return until == Nanos.NEVER ? "until resumed" : "for " + secondsLeft() + " s";
    }

    @Override
    public String toString() {
        return architecture + " " + term();
    }
}
