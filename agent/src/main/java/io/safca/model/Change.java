package io.safca.model;

/** One statement of a reconfiguration script: an edit, and the pools that it is for. */
public record Change(Glob pools, Edit edit) {
    public PoolSettings applyTo(PoolSettings settings) {
        PoolSettings edited = edit.applyTo(settings);
        return includes() ? edited.include() : edited;
    }

    /** Asking for a policy, an architecture that lends, or {@code manage} by a pool's exact name includes a guarded one. */
    public boolean includes() {
        boolean asksForThreads = edit instanceof Edit.OfPolicy
                || (edit instanceof Edit.OfMode mode && mode.mode() == Mode.MANAGE)
                || (edit instanceof Edit.OfPin pin
                        && pin.pin() != null
                        && pin.pin().architecture() != Architecture.HSHA);
        return asksForThreads && pools.isLiteral();
    }
}
