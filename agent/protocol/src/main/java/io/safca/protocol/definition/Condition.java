package io.safca.protocol.definition;

import java.util.Set;

/** An expression that has been checked against the variables that it may use. */
public interface Condition {
    /** Throws an {@link IllegalStateException} if it has no value, as after a division by zero. */
    boolean test(Facts facts);

    /** The ids that it writes after {@code probes.}, other than to ask whether they are there. */
    default Set<String> probes() {
        return Set.of();
    }
}
