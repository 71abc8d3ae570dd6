package io.safca.benchmarks.incidents.trial;

/** The parts of a run, in their order. */
public enum Stage {
    WARM_UP,
    CALM,
    INCIDENT,
    RECOVERY
}
