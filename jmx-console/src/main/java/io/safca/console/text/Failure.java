package io.safca.console.text;

import java.util.Objects;

/** Why a command failed or was refused, in words for the operator: the cause, and what to do next. */
public final class Failure extends RuntimeException {
    public Failure(String message) {
        super(message);
    }

    public Failure(String message, Throwable cause) {
        super(message, cause);
    }

    /** Words for the operator, whether or not the exception is one of ours. */
    public static String describe(Exception e) {
        return e instanceof Failure
                ? String.valueOf(e.getMessage())
                : "unexpected " + e + ": check that the console and the agent are of one version (`safca --version`)";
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
