package io.safca.protocol.script;

import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;

/** One statement of a reconfiguration script: an edit, and the pools that it is for. */
public record Change(Glob pools, Edit edit, Aim aim) {
    /** In a rule's script, the pool of the event. */
    public static final String EVENTS_POOL = "$pool";

    /** How the target is read. */
    public enum Aim {
        /** As a domain if one has that name, and otherwise as a glob. */
        WRITTEN,
        /** As the name of one pool, which someone has chosen. */
        CHOSEN,
        /** As the name of the pool that set off a rule. */
        TRIGGERED
    }

    /** This change, for a rule that a pool has set off. */
    public Change triggeredBy(String pool) {
        return aim == Aim.TRIGGERED ? new Change(new Glob(pool), edit, aim) : this;
    }

    /** Asking for a policy, a size, an architecture that lends, or {@code manage} by a pool's exact name includes it. */
    public boolean includes() {
        boolean asksForThreads = edit instanceof Edit.OfPolicy
                || edit instanceof Edit.OfSize
                || (edit instanceof Edit.OfMode mode && mode.mode() == Mode.MANAGE)
                || (edit instanceof Edit.OfPin pin
                        && pin.pin() != null
                        && pin.pin().architecture() != Architecture.HSHA);
        return asksForThreads && pools.isLiteral() && aim != Aim.TRIGGERED;
    }
}
