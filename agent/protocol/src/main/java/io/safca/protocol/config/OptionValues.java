package io.safca.protocol.config;

import io.safca.protocol.Choices;
import io.safca.protocol.Nanos;
import io.safca.protocol.Spaces;
import io.safca.protocol.Text;
import io.safca.protocol.script.Glob;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The kinds of value that options and the file share. Each method names the key in its complaint. */
final class OptionValues {
    static final int MOST_THREADS = 1_000_000;
    static final long SHORTEST_PERIOD = 10 * Nanos.MILLI;

    private OptionValues() {}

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

    /** The URL for metrics at an OTLP collector. A complaint does not quote the text, which may hold a credential. */
    static URI collector(String key, String text) {
        try {
            URI url = new URI(text.replaceFirst("(/v1/metrics)?/*$", "/v1/metrics"));
            if (List.of("http", "https").contains(String.valueOf(url.getScheme()))
                    && url.getHost() != null
                    && url.getPort() <= 65_535
                    && url.getRawUserInfo() == null
                    && url.getRawQuery() == null
                    && url.getRawFragment() == null) {
                return url;
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw new IllegalArgumentException(
                key + " is not a URL like http://localhost:4318, with no user, password or query;"
                        + " credentials go in OTEL_EXPORTER_OTLP_HEADERS");
    }

    static Path path(String key, String value) {
        try {
            return Path.of(value);
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException(key + " " + Text.quote(value) + " is not a path: " + e.getReason());
        }
    }
}
