package io.safca.protocol;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them in options, files and commands: {@code 250ms}, {@code 1.5s}, {@code 10m}, {@code 2h} or {@code 0}. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(.*?)(ms|s|m|h)");
    private static final Map<String, Long> NANOS_PER_UNIT =
            Map.of("ms", Nanos.MILLI, "s", Nanos.SECOND, "m", 60 * Nanos.SECOND, "h", 3600 * Nanos.SECOND);
    private static final long LONGEST_SETTING = Duration.ofHours(24).toNanos();

    private Durations() {}

    /** Empty unless the text is a duration, which may be zero. One of more than a century is cut to {@link Nanos#NEVER}. */
    public static Optional<Duration> read(String text) {
        if (text.equals("0")) {
            return Optional.of(Duration.ZERO);
        }
        Matcher form = FORM.matcher(text.toLowerCase(Locale.ROOT));
        if (!form.matches()) {
            return Optional.empty();
        }
        try {
            double nanos = new BigDecimal(form.group(1).strip()).doubleValue()
                    * NANOS_PER_UNIT.getOrDefault(form.group(2), 0L);
            return nanos < 0
                    ? Optional.empty()
                    : Optional.of(Duration.ofNanos(Math.min(Nanos.NEVER, Math.round(nanos))));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    /**
     * For a command. Throws an {@link IllegalArgumentException} unless the text is a millisecond or more, since less would
     * become the 0 that means no limit to a socket.
     */
    public static Duration parse(String text) {
        return read(text)
                .filter(duration -> duration.toMillis() > 0)
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + text + "' is not a duration above zero, like 250ms, 5s, 10m or 2h"));
    }

    /** For a setting of the agent, in nanoseconds from {@code least} to a day. The complaint names the key. */
    public static long setting(String key, String text, long least) {
        return read(text)
                .map(Duration::toNanos)
                .filter(nanos -> nanos >= least && nanos <= LONGEST_SETTING)
                .orElseThrow(() -> new IllegalArgumentException(key + " " + Text.quote(text)
                        + " is not a duration from " + least / Nanos.MILLI + "ms to 24h, such as 250ms, 5s or 10m"));
    }
}
