package io.safca.definition;

/** An expression that has been checked against the variables that it may use. */
public interface Condition {
    /** Throws an {@link IllegalStateException} if it has no value, as after a division by zero. */
    boolean test(Facts facts);
}
