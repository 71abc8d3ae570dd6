package io.safca.console.fleet.supervise.settings;

import io.safca.console.text.Failure;
import io.safca.protocol.Durations;
import io.safca.protocol.Spaces;
import io.safca.protocol.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads the supervisor's YAML file, and holds the defaults. */
final class SettingsFile {
    private static final String VERSION = "version";
    private static final Duration LONGEST = Duration.ofDays(30);
    private static final int MAX_FILE_BYTES = 256 * 1024;

    private SettingsFile() {}

    static SupervisorSettings read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new Failure(file + (Files.exists(file) ? " is not a file" : " does not exist"));
        }
        String text;
        try {
            text = TextFile.read(file, MAX_FILE_BYTES);
        } catch (IOException e) {
            throw new Failure(file + " " + e.getMessage(), e);
        }
        try {
            Node root = new Compose(
                            LoadSettings.builder().setSchema(new CoreSchema()).build())
                    .composeString(text)
                    .orElseThrow(() -> new IllegalArgumentException("it is empty; begin it with version: 1"));
            return settings(root, Objects.requireNonNull(file.toAbsolutePath().getParent()));
        } catch (MarkedYamlEngineException e) {
            throw new Failure(
                    file + ": " + YamlSection.place(e.getProblemMark()) + e.getProblem()
                            + (String.valueOf(e.getProblem()).contains("{")
                                    ? "; put quotes round text with braces"
                                    : "")
                            + Spaces.hint(text),
                    e);
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new Failure(file + ": " + e.getMessage() + Spaces.hint(text), e);
        } catch (StackOverflowError e) {
            throw new Failure(file + ": it is nested too deeply", e);
        }
    }

    private static SupervisorSettings settings(Node root, Path folder) {
        checkVersion(root);
        var file = new YamlSection(
                "the file", root, List.of(VERSION, "sla", "nodes", "timing", "probes", "balancer", "commands"));
        var unused = file.node(VERSION);
        YamlSection promise = file.section("sla", List.of("availability", "response"));
        var sla = new SupervisorSettings.Sla(
                promise.optional("availability", SettingsFile::share).orElse(0.97), time(promise, "response", 3));
        return new SupervisorSettings(
                sla, limits(file), timing(file), probes(file, sla), balancer(file, folder), commands(file, folder));
    }

    /** First, since a later version's keys would only look misspelt. */
    private static void checkVersion(Node root) {
        if (root instanceof MappingNode mapping) {
            mapping.getValue().stream()
                    .filter(pair -> pair.getKeyNode() instanceof ScalarNode key
                            && key.getValue().equals(VERSION))
                    .map(pair -> pair.getValueNode())
                    .filter(value ->
                            !YamlSection.parse(value, VERSION, String::strip).matches("1(\\.0)?"))
                    .forEach(value -> {
                        throw YamlSection.complaint(value, "this console reads version 1 only");
                    });
        }
    }

    private static SupervisorSettings.Limits limits(YamlSection file) {
        YamlSection nodes = file.section("nodes", List.of("min", "max", "restarts-at-once"));
        int min = nodes.optional("min", SettingsFile::count).orElse(1);
        int max = nodes.required("max", SettingsFile::count);
        if (max < min) {
            throw nodes.complaint("max is " + max + ", which is below the min of " + min);
        }
        return new SupervisorSettings.Limits(
                min,
                max,
                nodes.optional("restarts-at-once", SettingsFile::count).orElse(1));
    }

    private static SupervisorSettings.Timing timing(YamlSection file) {
        YamlSection timing = file.section("timing", List.of("round", "persist", "grace", "settle", "quiet", "drain"));
        return new SupervisorSettings.Timing(
                time(timing, "round", 5),
                timing.optional("persist", SettingsFile::count).orElse(3),
                time(timing, "grace", 60),
                time(timing, "settle", 60),
                time(timing, "quiet", 600),
                time(timing, "drain", 30));
    }

    private static SupervisorSettings.Probes probes(YamlSection file, SupervisorSettings.Sla sla) {
        YamlSection probes = file.section("probes", List.of("local", "dependent", "pool", "slow"));
        Function<String, Template> url = text -> Template.parse(text, Template.OF_A_NODE);
        return new SupervisorSettings.Probes(
                probes.required("local", url),
                probes.optional("dependent", url).orElse(null),
                probes.required("pool", SettingsFile::pool),
                probes.optional("slow", SettingsFile::duration).orElse(sla.response()));
    }

    private static SupervisorSettings.@Nullable Balancer balancer(YamlSection file, Path folder) {
        YamlSection balancer = file.section("balancer", List.of("url", "log"));
        return balancer.isGiven()
                ? new SupervisorSettings.Balancer(
                        balancer.required(
                                "url", text -> Template.parse(text, List.of()).url(name -> null)),
                        balancer.optional("log", folder::resolve).orElse(null))
                : null;
    }

    private static Map<ActionStep, ExternalCommand> commands(YamlSection file, Path folder) {
        YamlSection commands = file.section(
                "commands",
                Stream.of(ActionStep.values()).map(ActionStep::toString).toList());
        Map<ActionStep, ExternalCommand> scripts = new EnumMap<>(ActionStep.class);
        for (ActionStep step : ActionStep.values()) {
            YamlSection command = commands.section(step.toString(), List.of("run", "timeout"));
            if (command.isGiven()) {
                List<Node> items = list(command.node("run"));
                List<Node> programs = items.get(0) instanceof SequenceNode ? items : List.of(command.node("run"));
                scripts.put(
                        step,
                        new ExternalCommand(
                                programs.stream()
                                        .map(program -> program(program, step))
                                        .toList(),
                                time(command, "timeout", 120),
                                folder));
            }
        }
        return scripts;
    }

    /** The program's own name has no placeholder, so that no node can choose it. */
    private static List<Template> program(Node program, ActionStep step) {
        List<String> allowed = new ArrayList<>(step.hasNode() ? Template.OF_A_NODE : List.of());
        allowed.add(Template.COUNT);
        List<Template> words = new ArrayList<>();
        for (Node word : list(program)) {
            words.add(
                    words.isEmpty()
                            ? YamlSection.parse(word, "the program", text -> Template.parse(text, List.of()))
                            : YamlSection.parse(word, "an argument", text -> Template.parse(text, allowed)));
        }
        return words;
    }

    private static List<Node> list(Node node) {
        if (node instanceof SequenceNode list && !list.getValue().isEmpty()) {
            return list.getValue();
        }
        throw YamlSection.complaint(
                node, "run must be a list, such as [./node, restart, \"{name}\"], since there is no shell");
    }

    private static Duration time(YamlSection section, String key, int defaultSeconds) {
        return section.optional(key, SettingsFile::duration).orElse(Duration.ofSeconds(defaultSeconds));
    }

    private static Duration duration(String text) {
        Duration duration = Durations.parse(text);
        check(duration.compareTo(LONGEST) <= 0, text, "within the limit of " + LONGEST.toHours() + "h");
        return duration;
    }

    private static int count(String text) {
        check(text.matches("[1-9]\\d{0,5}"), text, "a whole number from 1 to 999999");
        return Integer.parseInt(text);
    }

    private static double share(String text) {
        check(text.matches("(100(\\.0+)?|\\d{1,2}(\\.\\d+)?) ?%"), text, "a percentage such as 97% or 99.5%");
        return Double.parseDouble(text.replace("%", "")) / 100;
    }

    private static String pool(String text) {
        check(text.matches("[^,=:\"*?\\p{Cc}]+"), text, "the name of one pool, as `safca pools` lists it");
        return text;
    }

    private static void check(boolean holds, String text, String expected) {
        if (!holds) {
            throw new IllegalArgumentException("'" + text + "' is not " + expected);
        }
    }
}
