package io.safca.protocol.script;

import io.safca.protocol.Choices;
import io.safca.protocol.Text;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Ceiling;
import io.safca.protocol.settings.Deadline;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.settings.Size;
import io.safca.protocol.settings.Threshold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One {@code key=value} of a pool's settings, from an option, the file, a script or an MBean. */
public sealed interface Edit {
    /** The value that takes a key back to what the options and the file say. */
    String DEFAULT = "default";

    String key();

    /** The text that {@link #parse} makes this edit of. A pin's expiry is no part of it. */
    String value();

    PoolSettings applyTo(PoolSettings settings);

    static List<String> keys() {
        List<String> keys =
                new ArrayList<>(List.of("mode", "policy", OfPin.KEY, "ceiling", OfSize.KEY, "deadline", "late"));
        for (Threshold threshold : Threshold.values()) {
            keys.add(threshold.toString());
        }
        return keys;
    }

    /** With a key for each endpoint whose limit either of them fixes. */
    static List<String> keys(PoolSettings one, PoolSettings other) {
        Set<String> endpoints = new TreeSet<>(one.endpointLimits().keySet());
        endpoints.addAll(other.endpointLimits().keySet());
        List<String> keys = keys();
        endpoints.forEach(endpoint -> keys.add(OfLimit.PREFIX + endpoint));
        return keys;
    }

    static Edit parse(String key, String value) {
        if (OfLimit.isKey(key)) {
            return OfLimit.parse(key, value);
        }
        String known = Choices.parse("key", key, keys());
        if (value.strip().equalsIgnoreCase(DEFAULT)) {
            return new OfDefault(known);
        }
        return switch (known) {
            case "mode" -> new OfMode(Mode.parse(value));
            case "policy" -> new OfPolicy(PolicyName.parse(value));
            case "ceiling" -> new OfCeiling(Ceiling.parse(value));
            case OfSize.KEY -> new OfSize(Size.parse(value));
            case "deadline" -> new OfDeadline(Deadline.parse(value));
            case "late" -> new OfLate(Deadline.Late.parse(value));
            case OfPin.KEY ->
                new OfPin(
                        value.strip().equalsIgnoreCase(OfPin.NONE) ? null : Pin.lasting(Architecture.parse(value), 0));
            default -> {
                Threshold threshold = Choices.parse("key", known, Threshold.class);
                yield new OfThreshold(threshold, threshold.parse(value));
            }
        };
    }

    /** The edit that would give a key the value that it has in those settings. */
    static Edit in(PoolSettings settings, String key) {
        if (OfLimit.isKey(key)) {
            String endpoint = key.substring(OfLimit.PREFIX.length());
            return new OfLimit(endpoint, settings.endpointLimits().getOrDefault(endpoint, OfLimit.AUTO));
        }
        return switch (key) {
            case "mode" -> new OfMode(settings.mode());
            case "policy" -> new OfPolicy(settings.policy());
            case "ceiling" -> new OfCeiling(settings.ceiling());
            case OfSize.KEY -> new OfSize(settings.size());
            case "deadline" -> new OfDeadline(settings.deadline().nanos());
            case "late" -> new OfLate(settings.deadline().late());
            case OfPin.KEY -> new OfPin(settings.pin());
            default -> {
                Threshold threshold = Choices.parse("key", key, Threshold.class);
                yield new OfThreshold(threshold, settings.thresholds().get(threshold));
            }
        };
    }

    /** Sets the pool's own mode; the agent's mode still limits it. */
    record OfMode(Mode mode) implements Edit {
        @Override
        public String key() {
            return "mode";
        }

        @Override
        public String value() {
            return mode.toString();
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withMode(mode);
        }
    }

    /** Chooses the policy. */
    record OfPolicy(PolicyName policy) implements Edit {
        @Override
        public String key() {
            return "policy";
        }

        @Override
        public String value() {
            return policy.toString();
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withPolicy(policy);
        }
    }

    /** Sets the ceiling. */
    record OfCeiling(Ceiling ceiling) implements Edit {
        @Override
        public String key() {
            return "ceiling";
        }

        @Override
        public String value() {
            return ceiling.toString();
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withCeiling(ceiling);
        }
    }

    /** Sets the standing loan. */
    record OfSize(Size size) implements Edit {
        public static final String KEY = "size";

        @Override
        public String key() {
            return KEY;
        }

        @Override
        public String value() {
            return size.toString();
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withSize(size);
        }
    }

    /** Says how long callers wait. */
    record OfDeadline(long nanos) implements Edit {
        @Override
        public String key() {
            return "deadline";
        }

        @Override
        public String value() {
            return Deadline.format(nanos);
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withDeadline(new Deadline(nanos, settings.deadline().late()));
        }
    }

    /** Says what becomes of a late request. */
    record OfLate(Deadline.Late late) implements Edit {
        @Override
        public String key() {
            return "late";
        }

        @Override
        public String value() {
            return late.toString();
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withDeadline(new Deadline(settings.deadline().nanos(), late));
        }
    }

    /** Fixes how many of one endpoint's requests may run at once, as in {@code limit GET /orders/{id}=10}, or leaves that to the agent. */
    record OfLimit(String endpoint, int requests) implements Edit {
        public static final int AUTO = 0;
        static final String PREFIX = "limit ";

        private static final int MOST = 1_000_000;
        private static final Pattern KEY = Pattern.compile("(?i:limit)\\h++([A-Za-z]{1,10})\\h++(/\\S{0,250})");

        public static boolean isKey(String key) {
            return key.matches("(?is)limit(\\h.*)?");
        }

        /** The key as {@link #key} spells it. */
        public static String spelling(String key) {
            return PREFIX + endpointIn(key);
        }

        private static String endpointIn(String key) {
            Matcher parts = KEY.matcher(key);
            if (!parts.matches()) {
                throw new IllegalArgumentException(
                        Text.quote(key) + " names no endpoint; write the key as in: limit GET /orders/{id}");
            }
            String method = parts.group(1).toUpperCase(Locale.ROOT);
            String endpoint = Routes.name(method, parts.group(2));
            if (!endpoint.equals(method + " " + parts.group(2))) {
                throw new IllegalArgumentException(
                        Text.quote(key) + " names no endpoint; such requests count as " + endpoint);
            }
            return endpoint;
        }

        static Edit parse(String key, String value) {
            String endpoint = endpointIn(key);
            String bare = value.strip().toLowerCase(Locale.ROOT);
            if (bare.equals(DEFAULT)) {
                return new OfDefault(PREFIX + endpoint);
            }
            int requests = bare.matches("\\d{1,7}") ? Integer.parseInt(bare) : AUTO;
            if ((requests == AUTO && !bare.equals("auto")) || requests > MOST) {
                throw new IllegalArgumentException(
                        "limit " + Text.quote(value) + " is not a number of requests from 1 to " + MOST + ", or auto");
            }
            return new OfLimit(endpoint, requests);
        }

        @Override
        public String key() {
            return PREFIX + endpoint;
        }

        @Override
        public String value() {
            return requests == AUTO ? "auto" : Integer.toString(requests);
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            Map<String, Integer> limits = new HashMap<>(settings.endpointLimits());
            limits.put(endpoint, requests);
            limits.remove(endpoint, AUTO);
            return settings.withEndpointLimits(Map.copyOf(limits));
        }
    }

    /** Pins an architecture or, with no pin, resumes the policy. */
    record OfPin(@Nullable Pin pin) implements Edit {
        public static final String KEY = "architecture";

        /** The value that lifts a pin. */
        public static final String NONE = "none";

        @Override
        public String key() {
            return KEY;
        }

        @Override
        public String value() {
            return pin == null ? NONE : pin.architecture().name();
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withPin(pin);
        }
    }

    /** Sets one threshold. */
    record OfThreshold(Threshold threshold, double amount) implements Edit {
        @Override
        public String key() {
            return threshold.toString();
        }

        @Override
        public String value() {
            return Text.exact(amount);
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withThresholds(settings.thresholds().with(threshold, amount));
        }
    }

    /** Sets nothing. In a script it also cancels what earlier scripts have set for the key. */
    record OfDefault(String key) implements Edit {
        @Override
        public String value() {
            return DEFAULT;
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings;
        }
    }
}
