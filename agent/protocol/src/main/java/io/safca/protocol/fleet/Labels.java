package io.safca.protocol.fleet;

import io.safca.protocol.Spaces;
import io.safca.protocol.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A node's labels, which also serve to choose nodes. They name nodes in URLs and commands, so few characters are allowed. */
public final class Labels {
    public static final String NAME = "name";
    public static final String ZONE = "zone";

    private static final int MOST = 32;
    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9][\\w.-]{0,99}");

    private Labels() {}

    /** Reads pairs such as {@code zone=east}. */
    public static Map<String, String> parse(List<String> pairs) {
        Map<String, String> labels = new TreeMap<>();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException(
                        "label " + Text.quote(pair) + " is not key=value, such as zone=east");
            }
            String key = Spaces.strip(parts[0]).toLowerCase(Locale.ROOT);
            if (labels.put(key, Spaces.strip(parts[1])) != null) {
                throw new IllegalArgumentException("label " + Text.quote(key) + " is given twice");
            }
        }
        check(labels);
        return labels;
    }

    public static void check(Map<String, String> labels) {
        if (labels.size() > MOST) {
            throw new IllegalArgumentException("there are " + labels.size() + " labels; the limit is " + MOST);
        }
        labels.forEach((key, value) -> {
            if (!WORD.matcher(key).matches()
                    || !WORD.matcher(String.valueOf(value)).matches()) {
                throw new IllegalArgumentException("label " + Text.quote(key + "=" + value)
                        + " needs a key and a value of up to 100 letters, digits, dots, dashes and underscores,"
                        + " each beginning with a letter or a digit");
            }
        });
    }

    /** Whether a node has every label of a selector. */
    public static boolean match(Map<String, String> selector, Map<String, String> labels) {
        return labels.entrySet().containsAll(selector.entrySet());
    }

    public static String text(Map<String, String> labels) {
        return new TreeMap<>(labels).entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
    }
}
