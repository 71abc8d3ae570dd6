package io.safca.protocol.settings;

import io.safca.protocol.Choices;

/** How much the agent may do, from most to least. */
public enum Mode {
    MANAGE,
    /** Measures, and reports what it would do. */
    OBSERVE,
    OFF;

    public static Mode parse(String text) {
        return Choices.parse("mode", text, Mode.class);
    }

    public Mode orLess(Mode other) {
        return compareTo(other) >= 0 ? this : other;
    }

    @Override
    public String toString() {
        return Choices.label(this);
    }
}
