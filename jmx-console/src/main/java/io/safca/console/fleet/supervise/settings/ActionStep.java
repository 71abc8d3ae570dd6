package io.safca.console.fleet.supervise.settings;

import java.util.Locale;

/** What an operator can give a command for. */
public enum ActionStep {
    ADD,
    DRAIN,
    REMOVE,
    RESTART,
    RESTART_BALANCER;

    boolean hasNode() {
        return this != ADD && this != RESTART_BALANCER;
    }

    /** Its key in the file. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
