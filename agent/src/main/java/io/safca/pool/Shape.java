package io.safca.pool;

import io.safca.model.Architecture;
import io.safca.model.Kind;
import org.jspecify.annotations.Nullable;

/**
 * An executor as the application has set it up.
 *
 * @param size the most threads that it would start by itself
 * @param capacity its queue's: 0 for a hand-off, {@link Integer#MAX_VALUE} for no bound
 * @param scheduled whether tasks reach its queue by a way of its own, to wait there until they are due
 * @param reason why it is of that kind
 */
public record Shape(int core, int size, int capacity, boolean scheduled, Kind kind, String reason) {

    /** Why the pool cannot have an architecture; null if it can. */
    public @Nullable String objectionTo(Architecture architecture) {
        if (architecture == Architecture.HSHA) {
            return null;
        }
        if (!kind.lendable()) {
            return (kind == Kind.SERIAL ? "it is serial: " : "it is not lendable: ") + reason;
        }
        return architecture == Architecture.LF && capacity == 0
                ? "its hand-off queue needs every idle worker waiting on it"
                : null;
    }
}
