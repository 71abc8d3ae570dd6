package io.safca.console.fleet.supervise.settings;

import io.safca.console.fleet.Member;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text with placeholders such as {@code {name}}. Other braces, as in JSON or {@code ${HOME}}, are text. */
public record Template(String text) {
    public static final String COUNT = "count";
    static final String LABEL = "label.";
    static final List<String> OF_A_NODE = List.of("name", "zone", "host", "jolokia", LABEL + "KEY");

    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{([A-Za-z][\\w.-]*)}");

    /** Throws an {@link IllegalArgumentException} if it has a placeholder that is not among those allowed. */
    static Template parse(String text, List<String> allowed) {
        PLACEHOLDER.matcher(text).results().map(match -> match.group(1)).forEach(name -> {
            if (!allowed.contains(name.startsWith(LABEL) ? LABEL + "KEY" : name)) {
                throw new IllegalArgumentException("{" + name + "} is no placeholder here"
                        + (allowed.isEmpty() ? "" : "; there are {" + String.join("}, {", allowed) + "}"));
            }
        });
        return new Template(text);
    }

    public static Map<String, String> valuesOf(Member node) {
        Map<String, String> values = new HashMap<>();
        node.labels().forEach((key, value) -> values.put(LABEL + key, value));
        values.put("name", node.name());
        values.put("zone", node.zone());
        values.put("host", node.host());
        values.put("jolokia", node.target().url().toString());
        return values;
    }

    /** A value is not searched for further placeholders. Throws an {@link IllegalArgumentException} if one is lacking. */
    String fill(Function<String, @Nullable String> values) {
        return PLACEHOLDER.matcher(text).replaceAll(match -> {
            String value = values.apply(match.group(1));
            if (value == null || value.isEmpty()) {
                throw new IllegalArgumentException("the node has no value for " + match.group());
            }
            if (value.chars().anyMatch(Character::isISOControl)) {
                throw new IllegalArgumentException("the value of " + match.group() + " has a control character");
            }
            return Matcher.quoteReplacement(value);
        });
    }

    /** As one argument of a program, which no value can turn into an option or a file of options. */
    String argument(Map<String, String> values) {
        String filled = fill(values::get);
        if ((filled.startsWith("-") || filled.startsWith("@")) && filled.charAt(0) != text.charAt(0)) {
            throw new IllegalArgumentException(text + " would be '" + filled + "', which could pass for an option");
        }
        return filled;
    }

    public URI url(Function<String, @Nullable String> values) {
        String filled = fill(values);
        try {
            URI url = new URI(filled);
            if (url.getHost() != null && url.getPort() <= 0xffff && filled.matches("(?i)https?://.*")) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("'" + filled + "' is no URL: " + e.getReason(), e);
        }
        throw new IllegalArgumentException("'" + filled + "' is no http:// or https:// URL");
    }
}
