package io.safca.protocol.definition;

import org.jspecify.annotations.Nullable;

/** The values of {@link Variables}, each read when it is asked for. Every number is a {@code Double}. */
public interface Facts {
    /** Null for a name that is no variable here. */
    @Nullable
    Object get(String variable);
}
