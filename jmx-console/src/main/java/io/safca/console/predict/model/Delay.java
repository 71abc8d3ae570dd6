package io.safca.console.predict.model;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How long a step takes: a mean and a standard deviation, in milliseconds. */
public record Delay(double mean, double deviation) {
    private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)(us|ms|s|m|h)");

    public Delay {
        if (!(mean > 0 && Double.isFinite(mean) && deviation >= 0 && Double.isFinite(deviation))) {
            throw new IllegalArgumentException("a time needs a mean above zero, and a deviation of zero or more");
        }
    }

    /** Reads {@code exp:MEAN}, {@code const:TIME} or {@code MEAN:DEVIATION}. */
    public static Delay parse(String text) {
        String[] parts = text.toLowerCase(Locale.ROOT).split(":", -1);
        if (parts.length != 2
                || !(parts[0].matches("exp|const") || TIME.matcher(parts[0]).matches())) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a run time: write exp:1s, const:1s, or MEAN:DEVIATION as in 200ms:600ms");
        }
        double last = millis(parts[1]);
        return switch (parts[0]) {
            case "exp" -> new Delay(last, last);
            case "const" -> new Delay(last, 0);
            default -> new Delay(millis(parts[0]), last);
        };
    }

    /** Reads a time. Run times need fractions and microseconds, which the agent's durations do not have. */
    public static double millis(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a time like 80us, 250ms, 1.5s or 2m");
        }
        double amount = Double.parseDouble(time.group(1));
        return switch (time.group(2)) {
            case "us" -> amount / 1000;
            case "ms" -> amount;
            case "s" -> amount * 1000;
            case "m" -> amount * 60_000;
            default -> amount * 3_600_000;
        };
    }

    /** The squared coefficient of variation: 0 for a constant time, and 1 for an exponential one. */
    double variability() {
        return deviation * deviation / (mean * mean);
    }
}
