package io.safca.config;

import io.safca.model.Edit;
import io.safca.model.Glob;
import io.safca.model.Mode;
import io.safca.model.Nanos;
import io.safca.model.PoolSettings;
import io.safca.model.Text;
import io.safca.model.Thresholds;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The agent's options. A bad one never stops the application: it is a problem, and the agent only observes. */
public final class Options {
    private static final List<String> AGENT_KEYS =
            List.of("include", "exclude", "budget", "interval", "port", "host", "password-file", "jmx-delay");

    private static final long SHORTEST_INTERVAL = 10 * Nanos.MILLI;
    private static final long LONGEST_DURATION = 24 * 3600 * Nanos.SECOND;

    private final List<String> problems = new ArrayList<>();
    private Mode mode = Mode.MANAGE;
    private PoolSettings pools = PoolSettings.DEFAULT;
    private List<Glob> include = List.of();
    private List<Glob> exclude = List.of();
    private int budget = 1000;
    private long interval = Nanos.SECOND;
    private long jmxDelay = 2 * Nanos.SECOND;
    private @Nullable Integer port;
    private String host = "127.0.0.1";
    private @Nullable Path passwordFile;

    private Options() {}

    public static Options read(String argument, Properties system, Map<String, String> environment) {
        Options options = new Options();
        List<String> keys = new ArrayList<>(Edit.keys());
        keys.addAll(AGENT_KEYS);
        Map<String, OptionSources.Value> values =
                OptionSources.gather(argument, system, environment, keys, options.problems);
        for (String key : keys) {
            OptionSources.Value value = values.get(key);
            if (value != null) {
                try {
                    options.set(key, value.text());
                } catch (IllegalArgumentException e) {
                    options.problems.add(e.getMessage() + value.whence());
                }
            }
        }
        try {
            options.pools.thresholds().check();
        } catch (IllegalArgumentException e) {
            options.problems.add(String.valueOf(e.getMessage()));
            options.pools = options.pools.withThresholds(Thresholds.DEFAULT);
        }
        return options;
    }

    /** What is wrong with an agent's argument by itself. */
    public static List<String> problemsIn(String argument) {
        return read(argument, new Properties(), Map.of()).problems();
    }

    private void set(String key, String value) {
        switch (key) {
            case "mode" -> mode = Mode.parse(value);
            case "include" -> include = globs(key, value);
            case "exclude" -> exclude = globs(key, value);
            case "budget" -> budget = whole(key, value, 1_000_000);
            case "interval" -> interval = duration(key, value, SHORTEST_INTERVAL);
            case "jmx-delay" -> jmxDelay = duration(key, value, 0);
            case "port" -> port = whole(key, value, 65_535);
            case "host" -> host = value;
            case "password-file" -> passwordFile = path(key, value);
            default -> pools = Edit.parse(key, value).applyTo(pools);
        }
    }

    private static List<Glob> globs(String key, String value) {
        List<Glob> globs = new ArrayList<>();
        for (String glob : value.split(";", -1)) {
            if (!glob.isBlank()) {
                globs.add(Glob.parse(key, glob));
            }
        }
        return List.copyOf(globs);
    }

    private static int whole(String key, String value, int most) {
        try {
            int number = Integer.parseInt(value);
            if (number >= 0 && number <= most) {
                return number;
            }
        } catch (NumberFormatException e) {
            // Refused below, like a number out of range.
        }
        throw new IllegalArgumentException(key + " " + Text.quote(value) + " is not a whole number from 0 to " + most);
    }

    private static long duration(String key, String value, long least) {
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

    private static Path path(String key, String value) {
        try {
            return Path.of(value);
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException(key + " " + Text.quote(value) + " is not a path: " + e.getReason(), e);
        }
    }

    public List<String> problems() {
        return List.copyOf(problems);
    }

    public Mode mode() {
        return problems.isEmpty() ? mode : mode.orLess(Mode.OBSERVE);
    }

    /** The settings with which every pool begins. */
    public PoolSettings pools() {
        return pools;
    }

    public List<Glob> include() {
        return include;
    }

    public List<Glob> exclude() {
        return exclude;
    }

    public int budget() {
        return budget;
    }

    public long interval() {
        return interval;
    }

    public long jmxDelay() {
        return jmxDelay;
    }

    public @Nullable Integer port() {
        return port;
    }

    public String host() {
        return host;
    }

    public @Nullable Path passwordFile() {
        return passwordFile;
    }
}
