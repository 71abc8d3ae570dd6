package io.safca.protocol.state;

/** The state of a pool, in a word. Each is worse than those before it. */
public enum Verdict {
    /** No work. */
    IDLE,
    /** The residents keep up. */
    HEALTHY,
    /** More work than the residents carry, and nothing shows that threads would not help. */
    SATURATED,
    /** Overloaded, and the workers need CPU, not company. */
    CPU_BOUND,
    /** Overloaded, and extra threads did not raise completions. */
    DOWNSTREAM,

    /** The control loop has stalled, so nothing is known. Only readers see this: no analysis concludes it. */
    UNKNOWN,
    /** Workers are stuck. */
    FAULTY;

    public boolean isTrouble() {
        return compareTo(HEALTHY) > 0;
    }

    public Verdict worse(Verdict other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
