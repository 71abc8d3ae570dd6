package io.safca.protocol.definition;

import io.safca.protocol.Choices;

/**
 * The built-in constraints. A refusal is a plain {@link IllegalArgumentException} with no cause, since it travels to JMX
 * clients that have none of the agent's classes.
 */
public enum Refusal {
    KNOWN_TARGET,
    SUPPORTED_CHANGE,
    THRESHOLDS_FIT,
    SIZE_FITS,
    OPERATOR_FIRST,
    NO_CYCLES,
    UNIQUE_IDS,
    WITHIN_LIMITS;

    public IllegalArgumentException because(String why) {
        return new IllegalArgumentException(why + " (built-in constraint " + Choices.label(this) + ")");
    }
}
