package io.safca.model;

/** One statement of a reconfiguration script: an edit, and the pools that it is for. */
public record Change(Glob pools, Edit edit) {
    /** Asking for a policy, an architecture that lends, or {@code manage} by a pool's exact name includes a guarded one. */
    public PoolSettings applyTo(PoolSettings settings) {
        boolean asksForThreads = edit instanceof Edit.OfPolicy
                || (edit instanceof Edit.OfMode mode && mode.mode() == Mode.MANAGE)
                || (edit instanceof Edit.OfPin pin
                        && pin.pin() != null
                        && pin.pin().architecture() != Architecture.HSHA);
        PoolSettings edited = edit.applyTo(settings);
        return asksForThreads && pools.isLiteral() ? edited.include() : edited;
    }
}
