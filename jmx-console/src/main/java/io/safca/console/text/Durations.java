package io.safca.console.text;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations, written as in the agent's options. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9})(ms|s|m|h)");

    private Durations() {}

    /** Throws an {@link IllegalArgumentException} unless the text is a duration above zero. */
    public static Duration parse(String text) {
        Matcher form = FORM.matcher(text);
        long amount = form.matches() ? Long.parseLong(form.group(1)) : 0;
        if (amount == 0) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a duration above zero, like 250ms, 5s, 10m or 2h");
        }
        return switch (form.group(2)) {
            case "ms" -> Duration.ofMillis(amount);
            case "s" -> Duration.ofSeconds(amount);
            case "m" -> Duration.ofMinutes(amount);
            default -> Duration.ofHours(amount);
        };
    }
}
