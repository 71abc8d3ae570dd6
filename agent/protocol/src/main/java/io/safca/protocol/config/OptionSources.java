package io.safca.protocol.config;

import io.safca.protocol.Spelling;
import io.safca.protocol.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** Gathers options as text: from the agent's argument, else a system property, else the environment. Blank is unset. */
final class OptionSources {
    private static final String PROPERTY_PREFIX = "safca.";
    private static final String LOGGER_PREFIX = "safca.slf4j.";

    /** What Kubernetes puts in {@code NAME_PORT} for each Service of the namespace, and Docker for each link. */
    private static final String SERVICE_LINK = "(?i)(tcp|udp|sctp)://\\S+:\\d+";

    private final List<String> keys;
    private final List<String> problems;
    private final Map<String, Value> values = new HashMap<>();

    /**
     * An option's text.
     *
     * @param place the start of a complaint about it, for one from the file
     * @param whence the end of a complaint about it; empty for the agent's argument, where people look first
     */
    record Value(String text, String place, String whence) {}

    private OptionSources(List<String> keys, List<String> problems) {
        this.keys = keys;
        this.problems = problems;
    }

    /** Unknown variables are passed over, because the console and platforms set some that begin with {@code SAFCA_}. */
    static Map<String, Value> gather(
            String argument,
            Properties system,
            Map<String, String> environment,
            List<String> keys,
            List<String> problems) {
        OptionSources sources = new OptionSources(keys, problems);
        for (String key : keys) {
            String variable = "SAFCA_" + key.toUpperCase(Locale.ROOT).replace('-', '_');
            String text = environment.getOrDefault(variable, "");
            if (!text.isEmpty() && !(variable.endsWith("_PORT") && text.matches(SERVICE_LINK))) {
                sources.put(key, text, " (from " + variable + ")");
            }
        }
        for (String name : system.stringPropertyNames()) {
            if (name.startsWith(PROPERTY_PREFIX) && !name.startsWith(LOGGER_PREFIX)) {
                sources.put(
                        name.substring(PROPERTY_PREFIX.length()),
                        system.getProperty(name, ""),
                        " (from -D" + Text.plain(name) + ")");
            }
        }
        for (String pair : argument.split(",", -1)) {
            int equals = pair.indexOf('=');
            if (equals >= 0) {
                sources.put(pair.substring(0, equals), pair.substring(equals + 1), "");
            } else if (!pair.isBlank()) {
                problems.add("option " + Text.quote(pair)
                        + " is not key=value (options are separated by commas, globs by semicolons)");
            }
        }
        return sources.values;
    }

    private void put(String key, String text, String whence) {
        String bare = key.strip().toLowerCase(Locale.ROOT);
        if (!keys.contains(bare)) {
            problems.add(Spelling.notOneOf("option", key, keys) + whence);
        } else if (!text.isBlank()) {
            Value earlier = values.put(bare, new Value(text.strip(), "", whence));
            if (earlier != null
                    && earlier.whence().equals(whence)
                    && !earlier.text().equals(text.strip())) {
                problems.add(bare + " is given twice, as " + Text.quote(earlier.text()) + " and " + Text.quote(text));
            }
        }
    }
}
