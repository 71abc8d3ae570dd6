package io.safca.protocol.settings;

import io.safca.protocol.Choices;
import io.safca.protocol.Durations;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;

/**
 * How long a pool's callers wait for an answer, and what becomes of a request that can no longer get one in time.
 *
 * @param nanos 0 if that is not known
 */
public record Deadline(long nanos, Late late) {
    public static final Deadline NONE = new Deadline(0, Late.SERVE);

    /** What becomes of a late request. */
    public enum Late {
        SERVE,
        REFUSE;

        public static Late parse(String text) {
            return Choices.parse("late", text, Late.class);
        }

        @Override
        public String toString() {
            return Choices.label(this);
        }
    }

    /** Reads a duration, or {@code none}. */
    public static long parse(String text) {
        return text.strip().equalsIgnoreCase("none")
                ? 0
                : Durations.setting("deadline", text.strip(), 10 * Nanos.MILLI);
    }

    /** The text that {@link #parse} reads. */
    public static String format(long nanos) {
        if (nanos == 0) {
            return "none";
        }
        return nanos < Nanos.SECOND
                ? Text.exact((double) nanos / Nanos.MILLI) + "ms"
                : Text.exact((double) nanos / Nanos.SECOND) + "s";
    }

    public boolean isSet() {
        return nanos > 0;
    }

    public boolean refusesLate() {
        return isSet() && late == Late.REFUSE;
    }
}
