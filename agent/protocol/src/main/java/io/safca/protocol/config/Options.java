package io.safca.protocol.config;

import io.safca.protocol.Durations;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.config.OptionSources.Value;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.fleet.Labels;
import io.safca.protocol.fleet.PeerUrls;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.settings.Threshold;
import io.safca.protocol.settings.Thresholds;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The agent's options, with what its file adds. A bad one never stops the application: it is a problem, the rest still
 * count, and the agent only observes.
 */
public final class Options {
    static final String CONFIG = "config";

    private static final String POLICY_JAR = "policy-jar";

    /** Those that are read once, as the agent starts. */
    private static final List<String> FIXED_KEYS = List.of(
            "interval",
            "port",
            "host",
            "password-file",
            "keystore",
            "keystore-password-file",
            "plain-http",
            "join",
            "labels",
            "cacert",
            "otlp",
            "jmx-delay",
            "state",
            "log");

    private final Consumer<Path> policyJar;
    private final Map<String, Value> given;
    private final List<String> problemsInGiven;
    private final Map<String, Value> values = new HashMap<>();
    private final List<String> problems = new ArrayList<>();
    private @Nullable Path config;
    private @Nullable ConfigFile file;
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
    private @Nullable Path keystore;
    private @Nullable Path keystorePasswordFile;
    private boolean plainHttp;
    private List<URI> join = List.of();
    private Map<String, String> labels = Map.of();
    private @Nullable Path cacert;
    private @Nullable URI otlp;
    private @Nullable Path state;
    private LogTarget log = new LogTarget.Stderr();
    private List<Configuration.Entry> entries = List.of();
    private DefinitionSet definitionSet = DefinitionSet.EMPTY;

    private Options(Map<String, Value> given, List<String> problemsInGiven, Consumer<Path> policyJar) {
        this.policyJar = policyJar;
        this.given = given;
        this.problemsInGiven = problemsInGiven;
    }

    /** {@code policyJar} registers the policies in a jar, and complains with an {@link IllegalArgumentException}. */
    public static Options read(
            String argument, Properties system, Map<String, String> environment, Consumer<Path> policyJar) {
        List<String> problems = new ArrayList<>();
        Options options =
                new Options(OptionSources.gather(argument, system, environment, keys(), problems), problems, policyJar);
        Value config = options.given.get(CONFIG);
        if (config != null) {
            try {
                options.config = OptionValues.path(CONFIG, config.text()).toAbsolutePath();
                options.file = new ConfigFile(options.config, ConfigFile.read(options.config));
            } catch (IllegalArgumentException e) {
                options.problems.add(e.getMessage() + config.whence());
            }
        }
        options.parse();
        return options;
    }

    /** These options with other contents of the file. */
    Options with(Path path, String contents) {
        Options options = new Options(given, problemsInGiven, policyJar);
        options.config = path;
        options.file = new ConfigFile(path, contents);
        options.parse();
        return options;
    }

    /** A problem that showed only as an option was used. */
    public void addProblem(String problem) {
        problemsInGiven.add(problem);
    }

    static List<String> keys() {
        List<String> keys = new ArrayList<>(Edit.keys());
        keys.remove("size");
        keys.addAll(List.of("include", "exclude", "budget", CONFIG));
        keys.addAll(FIXED_KEYS);
        keys.add(POLICY_JAR);
        return keys;
    }

    private void parse() {
        if (file != null) {
            values.putAll(file.options());
        }
        values.putAll(given);
        List<String> keys = keys();
        keys.remove(POLICY_JAR);
        keys.add(0, POLICY_JAR); // Any setting may name one of its policies.
        for (String key : keys) {
            Value value = values.get(key);
            if (value != null) {
                try {
                    set(key, value);
                } catch (IllegalArgumentException e) {
                    problems.add(value.place() + e.getMessage() + value.whence());
                }
            }
        }
        Value joining = values.get("join");
        if (joining != null && !values.containsKey("password-file")) {
            problems.add(joining.place() + "join needs password-file, with the password that the peers ask of nodes"
                    + joining.whence());
        }
        try {
            pools.thresholds().check();
        } catch (IllegalArgumentException e) {
            problems.add(placeOfThresholds() + e.getMessage());
            pools = pools.withThresholds(Thresholds.DEFAULT);
        }
        if (file != null) {
            entries = file.entries(pools);
            definitionSet = file.definitionSet(pools, /* whole= */ true);
            problems.addAll(file.problems());
            if (!problemsInFile().isEmpty()) {
                file.oddSpace().ifPresent(space -> problems.add(0, space));
            }
        }
    }

    private String placeOfThresholds() {
        return Arrays.stream(Threshold.values())
                .map(threshold -> values.get(threshold.toString()))
                .filter(Objects::nonNull)
                .map(Value::place)
                .findFirst()
                .orElse("");
    }

    private void set(String key, Value value) {
        String text = value.text();
        switch (key) {
            case "mode" -> mode = Mode.parse(text);
            case "include" -> include = OptionValues.globs(key, text);
            case "exclude" -> exclude = OptionValues.globs(key, text);
            case "budget" -> budget = OptionValues.whole(key, text, 0, OptionValues.MOST_THREADS);
            case "interval" -> interval = Durations.setting(key, text, OptionValues.SHORTEST_PERIOD);
            case "jmx-delay" -> jmxDelay = Durations.setting(key, text, 0);
            case "port" -> port = OptionValues.whole(key, text, 0, 65_535);
            case "host" -> host = text;
            case "password-file" -> passwordFile = path(key, text);
            case "keystore" -> keystore = path(key, text);
            case "keystore-password-file" -> keystorePasswordFile = path(key, text);
            case "plain-http" -> plainHttp = OptionValues.flag(key, text);
            case "join" ->
                join = OptionValues.items(text).stream()
                        .map(url -> PeerUrls.parse(key, url))
                        .distinct()
                        .toList();
            case "labels" -> labels = Labels.parse(OptionValues.items(text));
            case "cacert" -> cacert = path(key, text);
            case "otlp" -> otlp = OptionValues.collector(key, text);
            case "state" -> state = path(key, text);
            case "log" -> log = logTarget(key, text);
            case POLICY_JAR -> policyJar.accept(path(key, text));
            case CONFIG -> {}
            default -> pools = Edit.parse(key, text).applyTo(pools);
        }
    }

    private LogTarget logTarget(String key, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "stderr" -> new LogTarget.Stderr();
            case "off" -> new LogTarget.Off();
            case "stdout", "on", "none", "true", "false" ->
                throw new IllegalArgumentException(key + " " + Text.quote(text)
                        + " is not stderr, off or a file; for a file of that name, write ./" + text);
            default -> new LogTarget.File(path(key, text));
        };
    }

    /** A path in the file is relative to the file. */
    private Path path(String key, String text) {
        Path path = OptionValues.path(key, text);
        return config == null || given.containsKey(key) ? path : config.resolveSibling(path);
    }

    /** The keys that differ from those of the start, and that only a restart reads. */
    List<String> awaitingRestart(Options atStart) {
        return FIXED_KEYS.stream()
                .filter(key -> !text(key).equals(atStart.text(key)))
                .toList();
    }

    private String text(String key) {
        Value value = values.get(key);
        return value == null ? "" : value.text();
    }

    public List<String> problems() {
        List<String> all = new ArrayList<>(problemsInGiven);
        all.addAll(problems);
        return all;
    }

    /** The problems, and what only a running agent would refuse the file for. */
    public List<String> problemsAtReload() {
        List<String> all = problems();
        if (config != null && file != null) {
            ConfigFile.emptiness(config, file.contents()).ifPresent(all::add);
        }
        return all;
    }

    /** Those that a change to the file can mend. */
    List<String> problemsInFile() {
        return problems.stream()
                .filter(problem -> problem.startsWith(Text.plain(String.valueOf(config))))
                .toList();
    }

    public Configuration configuration() {
        Mode allowed = problems().isEmpty() ? mode : mode.orLess(Mode.OBSERVE);
        return new Configuration(
                allowed, !problems().isEmpty(), budget, pools, include, exclude, entries, definitionSet);
    }

    public @Nullable Path config() {
        return config;
    }

    @Nullable
    String contents() {
        return file == null ? null : file.contents();
    }

    public long interval() {
        return interval;
    }

    public long jmxDelay() {
        return jmxDelay;
    }

    /** Null if there is to be no listener. */
    public @Nullable HttpSettings http() {
        return port == null
                ? null
                : new HttpSettings(host, port, passwordFile, keystore, keystorePasswordFile, plainHttp);
    }

    /** Null if it is to join no fleet. */
    public @Nullable JoinSettings join() {
        return join.isEmpty() || passwordFile == null
                ? null
                : new JoinSettings(join, labels, passwordFile, cacert, plainHttp);
    }

    /** Where to post the metrics; null for nowhere. */
    public @Nullable URI otlp() {
        return otlp;
    }

    public LogTarget log() {
        return log;
    }

    public @Nullable Path state() {
        return state;
    }
}
