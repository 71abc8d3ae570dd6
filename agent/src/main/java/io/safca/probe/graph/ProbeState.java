package io.safca.probe.graph;

import java.util.Set;

/** Where a probe is in its life, from the worst for a path to the best. */
public enum ProbeState {
    TERMINATED,
    STOPPED,
    /** It is started, but what it reads is not there. No command leads here. */
    MISSING,
    INITIALISED,
    PAUSED,
    STARTED;

    /** What flows down a graph. */
    public enum Command {
        INIT(INITIALISED, Set.of(STOPPED, TERMINATED)),
        START(STARTED, Set.of(INITIALISED, STOPPED)),
        PAUSE(PAUSED, Set.of(STARTED)),
        RESUME(STARTED, Set.of(PAUSED)),
        STOP(STOPPED, Set.of(STARTED, PAUSED)),
        TERMINATE(TERMINATED, Set.of(INITIALISED, STARTED, PAUSED, STOPPED));

        private final ProbeState to;

        @SuppressWarnings("ImmutableEnumChecker") // It is.
        private final Set<ProbeState> from;

        Command(ProbeState to, Set<ProbeState> from) {
            this.to = to;
            this.from = from;
        }

        /** A probe that cannot take the command stays as it is. */
        ProbeState after(ProbeState present) {
            return from.contains(present) ? to : present;
        }
    }
}
