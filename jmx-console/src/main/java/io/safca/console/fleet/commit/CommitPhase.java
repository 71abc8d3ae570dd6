package io.safca.console.fleet.commit;

import io.safca.protocol.mbean.FleetMXBean.ChangeData;

/** How far a change has come on one node. */
public enum CommitPhase {
    /** The node has no record of it: it took no part, refused it, or has restarted and lost it. */
    NONE,
    PREPARED,
    COMMITTED,
    /** Committed for good, which a node is told only when all have committed. */
    SETTLED,
    /** Dropped, expired or taken back. */
    ABORTED,
    /** The node does not say. */
    UNKNOWN;

    static CommitPhase of(ChangeData change) {
        return valueOf(change.phase());
    }

    boolean isOpen() {
        return this == PREPARED || this == COMMITTED;
    }

    public boolean isInForce() {
        return this == COMMITTED || this == SETTLED;
    }
}
