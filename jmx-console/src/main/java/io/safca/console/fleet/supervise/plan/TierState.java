package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.plan.Action.Kind;
import java.time.Duration;

/** How many nodes the tier has or is about to have, and when it was last acted on. */
final class TierState {
    /** Before every round, and safe to subtract. */
    static final long NEVER = Long.MIN_VALUE / 2;

    private final NodeHistory history;
    private final long settleMillis;
    private long now;
    private int listed;
    private long actedAt = NEVER;
    private long addedAt = NEVER;

    /** The size to which the last addition brings the fleet, since the membership may show it late. */
    private int promised;

    TierState(NodeHistory history, Duration settle) {
        this.history = history;
        this.settleMillis = settle.toMillis();
    }

    void update(Observation seen) {
        now = seen.millis();
        listed = seen.listed();
        if (idleSinceAdding()) {
            promised = 0;
        }
    }

    void began(Action action) {
        history.began(action);
        if (action.kind() == Kind.ADD) {
            promised = action.nodes() + 1;
        }
    }

    void ended(Action action, boolean done, long millis) {
        history.ended(action, done, millis);
        addedAt = action.kind() == Kind.ADD || (done && action.kind() == Kind.REPLACE) ? millis : addedAt;
        actedAt = millis;
    }

    /** With the nodes that are on their way. */
    int size() {
        int size = Math.max(listed + history.away(), promised);
        for (Action action : history.underWay()) {
            size = action.kind() == Kind.REPLACE ? Math.max(size, action.nodes() + 1) : size;
        }
        return size;
    }

    /** No action is under way, and the last one has settled. */
    boolean idle() {
        return history.underWay().isEmpty() && settled(actedAt);
    }

    /** No action is under way, and the last one that added a node has settled. */
    boolean idleSinceAdding() {
        return history.underWay().isEmpty() && settled(addedAt);
    }

    boolean settled(long since) {
        return now - since >= settleMillis;
    }
}
