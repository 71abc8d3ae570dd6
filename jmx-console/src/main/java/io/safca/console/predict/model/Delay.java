package io.safca.console.predict.model;

import io.safca.protocol.Durations;
import io.safca.protocol.Nanos;
import java.util.Locale;
import java.util.Optional;

/** How long a step takes: a mean and a standard deviation, in milliseconds. */
public record Delay(double mean, double deviation) {

    public Delay {
        if (!(mean > 0 && Double.isFinite(mean) && deviation >= 0 && Double.isFinite(deviation))) {
            throw new IllegalArgumentException("a time needs a mean above zero, and a deviation of zero or more");
        }
    }

    /** Reads {@code exp:MEAN}, {@code const:TIME} or {@code MEAN:DEVIATION}. */
    public static Delay parse(String text) {
        String[] parts = text.toLowerCase(Locale.ROOT).split(":", -1);
        if (parts.length != 2
                || !(parts[0].matches("exp|const") || read(parts[0]).isPresent())) {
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

    /** Reads a duration, which here may also be in microseconds. */
    public static double millis(String text) {
        return read(text)
                .orElseThrow(() ->
                        new IllegalArgumentException("'" + text + "' is not a time like 80us, 250ms, 1.5s or 2m"));
    }

    private static Optional<Double> read(String text) {
        if (text.endsWith("us")) {
            return read(text.substring(0, text.length() - 2) + "ms").map(micros -> micros / 1000);
        }
        return Durations.read(text).map(time -> (double) time.toNanos() / Nanos.MILLI);
    }

    /** The squared coefficient of variation: 0 for a constant time, and 1 for an exponential one. */
    double variability() {
        return deviation * deviation / (mean * mean);
    }
}
