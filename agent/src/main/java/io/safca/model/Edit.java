package io.safca.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One {@code key=value} of a pool's settings, from an option, a script or an MBean. */
public sealed interface Edit {
    String key();

    PoolSettings applyTo(PoolSettings settings);

    /** The setting that this edit changes, as text. */
    String valueIn(PoolSettings settings);

    static List<String> keys() {
        List<String> keys = new ArrayList<>(List.of("mode", "policy", "architecture", "ceiling"));
        for (Threshold threshold : Threshold.values()) {
            keys.add(threshold.toString());
        }
        return keys;
    }

    static Edit parse(String key, String value) {
        String bare = key.strip().toLowerCase(Locale.ROOT);
        if (!keys().contains(bare)) {
            throw new IllegalArgumentException(
                    "key " + Text.quote(key) + " is not one of " + String.join(", ", keys()));
        }
        return switch (bare) {
            case "mode" -> new OfMode(Mode.parse(value));
            case "policy" -> new OfPolicy(PolicyName.parse(value));
            case "ceiling" -> new OfCeiling(Ceiling.parse(value));
            case "architecture" ->
                new OfPin(value.strip().equalsIgnoreCase("none") ? null : Pin.lasting(Architecture.parse(value), 0));
            default -> {
                Threshold threshold = Choices.parse("key", bare, Threshold.class);
                yield new OfThreshold(threshold, threshold.parse(value));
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
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withMode(mode);
        }

        @Override
        public String valueIn(PoolSettings settings) {
            return settings.mode().toString();
        }
    }

    /** Chooses the policy. */
    record OfPolicy(PolicyName policy) implements Edit {
        @Override
        public String key() {
            return "policy";
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withPolicy(policy);
        }

        @Override
        public String valueIn(PoolSettings settings) {
            return settings.policy().toString();
        }
    }

    /** Sets the ceiling. */
    record OfCeiling(Ceiling ceiling) implements Edit {
        @Override
        public String key() {
            return "ceiling";
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withCeiling(ceiling);
        }

        @Override
        public String valueIn(PoolSettings settings) {
            return settings.ceiling().toString();
        }
    }

    /** Pins an architecture or, with no pin, resumes the policy. */
    record OfPin(@Nullable Pin pin) implements Edit {
        @Override
        public String key() {
            return "architecture";
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withPin(pin);
        }

        @Override
        public String valueIn(PoolSettings settings) {
            return settings.pin() == null ? "none" : settings.pin().toString();
        }
    }

    /** Sets one threshold. */
    record OfThreshold(Threshold threshold, double value) implements Edit {
        @Override
        public String key() {
            return threshold.toString();
        }

        @Override
        public PoolSettings applyTo(PoolSettings settings) {
            return settings.withThresholds(settings.thresholds().with(threshold, value));
        }

        @Override
        public String valueIn(PoolSettings settings) {
            return Text.number(settings.thresholds().get(threshold));
        }
    }
}
