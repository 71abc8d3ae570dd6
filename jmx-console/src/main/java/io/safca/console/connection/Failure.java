package io.safca.console.connection;

import java.util.Objects;

/** Why a command failed or was refused, in words for the operator: the cause, and what to do next. */
public final class Failure extends RuntimeException {
    public Failure(String message) {
        super(message);
    }

    public Failure(String message, Throwable cause) {
        super(message, cause);
    }

    /** What the innermost cause says, since the wrappers of JMX and RMI add only noise. */
    public static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null
                ? reason(cause)
                : Objects.requireNonNullElse(
                        failure.getMessage(), failure.getClass().getSimpleName());
    }
}
