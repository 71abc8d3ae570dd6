package io.safca.config;

import io.safca.model.Choices;
import io.safca.model.Glob;
import io.safca.model.Nanos;
import io.safca.model.Text;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of value that options and the file share. Each method names the key in its complaint. */
final class Values {
    static final int MOST_THREADS = 1_000_000;
    static final long SHORTEST_PERIOD = 10 * Nanos.MILLI;

    private static final long LONGEST_DURATION = 24 * 3600 * Nanos.SECOND;

    private Values() {}

    static List<Glob> globs(String key, String value) {
        return items(value).stream().map(glob -> Glob.parse(key, glob)).toList();
    }

    /** Semicolons or line breaks separate them. Blank ones are left out. */
    static List<String> items(String value) {
        return Stream.of(value.split(";|\\R", -1))
                .map(Spaces::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    static int whole(String key, String value, int least, int most) {
        try {
            int number = Integer.parseInt(value);
            if (number >= least && number <= most) {
                return number;
            }
        } catch (NumberFormatException e) {
            // Refused below, like a number out of range.
        }
        throw new IllegalArgumentException(
                key + " " + Text.quote(value) + " is not a whole number from " + least + " to " + most);
    }

    static boolean flag(String key, String value) {
        return List.of("true", "yes").contains(Choices.parse(key, value, List.of("true", "false", "yes", "no")));
    }

    static long duration(String key, String value, long least) {
        String text = value.toLowerCase(Locale.ROOT);
        String unit = text.endsWith("ms") ? "ms" : text.substring(text.length() - 1);
        long nanosPerUnit = switch (unit) {
            case "ms" -> Nanos.MILLI;
            case "s" -> Nanos.SECOND;
            case "m" -> 60 * Nanos.SECOND;
            case "h" -> 3600 * Nanos.SECOND;
            default -> 0;
        };
        try {
            double nanos = text.equals("0")
                    ? 0
                    : new BigDecimal(text.substring(0, text.length() - unit.length())
                                            .strip())
                                    .doubleValue()
                            * nanosPerUnit;
            if ((nanosPerUnit > 0 || text.equals("0")) && nanos >= least && nanos <= LONGEST_DURATION) {
                return (long) nanos;
            }
        } catch (NumberFormatException e) {
            // Refused below, like a duration out of range.
        }
        throw new IllegalArgumentException(key + " " + Text.quote(value) + " is not a duration from "
                + least / Nanos.MILLI + "ms to 24h, such as 250ms, 5s or 10m");
    }

    static Path path(String key, String value) {
        try {
            return Path.of(value);
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException(key + " " + Text.quote(value) + " is not a path: " + e.getReason());
        }
    }
}
