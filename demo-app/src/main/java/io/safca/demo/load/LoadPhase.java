package io.safca.demo.load;

import java.time.Duration;
import java.util.Locale;

/** A stretch of Poisson arrivals at a mean {@code rate} per second. */
public record LoadPhase(PhaseKind kind, Duration length, double rate) {
    /** What a phase is for. Only {@code DEADLOCK} changes what is sent: it begins by injecting one. */
    public enum PhaseKind {
        WARMUP,
        CALM,
        BURST,
        DEADLOCK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public LoadPhase {
        if (length.isNegative() || length.isZero()) {
            throw new IllegalArgumentException("a " + kind + " phase must last longer than 0s");
        }
        if (!Double.isFinite(rate) || rate <= 0) {
            throw new IllegalArgumentException("the rate of a " + kind + " phase must be above 0, not " + rate);
        }
    }
}
