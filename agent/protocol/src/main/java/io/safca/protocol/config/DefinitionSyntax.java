package io.safca.protocol.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.protocol.Choices;
import io.safca.protocol.Durations;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Constraint;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.definition.ProbeDefinition;
import io.safca.protocol.definition.ProbeDefinition.Aggregator;
import io.safca.protocol.definition.ProbeDefinition.Schedule;
import io.safca.protocol.definition.Variables;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.PoolSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Makes definitions of their text, whether that is in the file, from an operator or in the journal. */
public final class DefinitionSyntax {
    static final List<String> SECTIONS = List.of("domains", "probes", "constraints", "rules");

    private static final int LONGEST_NAME = 80;
    private static final int LONGEST_VALUE = 4096;

    private DefinitionSyntax() {}

    /** Reads YAML that has some of the file's sections of definitions. */
    public static List<Definition> parse(String yaml) {
        if (yaml.getBytes(UTF_8).length > ConfigFile.MOST_BYTES) {
            throw new IllegalArgumentException(
                    "the text is larger than the limit of " + ConfigFile.MOST_BYTES / 1024 + " kB");
        }
        ConfigFile text = new ConfigFile("", yaml, SECTIONS);
        List<Definition> definitions =
                text.definitionSet(PoolSettings.DEFAULT, /* whole= */ false).of(Definition.class);
        if (!text.problems().isEmpty()) {
            throw new IllegalArgumentException(
                    text.oddSpace().map(space -> space + "; ").orElse("") + String.join("; ", text.problems()));
        }
        if (definitions.isEmpty()) {
            throw new IllegalArgumentException(
                    "nothing is defined; write, for one, domains: {checkout: [orders, billing]}");
        }
        return definitions;
    }

    /** Makes a definition again of its {@link Definition#source}. */
    public static Definition parse(Definition.Key key, Map<String, List<String>> source) {
        return parse(key.type(), key.name(), new ItemFields(source, Map.of()));
    }

    /** A definition with other values for one key; none removes the key. */
    public static Definition with(Definition definition, String key, List<String> values) {
        Map<String, List<String>> source = new LinkedHashMap<>(definition.source());
        source.put(key, values);
        source.values().removeIf(List::isEmpty);
        return parse(definition.key(), source);
    }

    static List<String> keys(Definition.Type type) {
        return switch (type) {
            case DOMAIN ->
                Stream.concat(Stream.of("pools", "budget"), Edit.keys().stream())
                        .toList();
            case PROBE -> List.of("children", "mbean", "attribute", "aggregator", "filter", "schedule");
            case CONSTRAINT -> List.of("require");
            case RULE -> RuleSyntax.KEYS;
        };
    }

    static Definition parse(Definition.Type type, String name, ItemFields fields) {
        if (!name.matches("[\\p{L}\\p{Nd}._-]{1," + LONGEST_NAME + "}")) {
            throw fields.complaint(
                    "name",
                    "the name " + Text.quote(name) + " is not up to " + LONGEST_NAME + " letters, digits and . _ -");
        }
        if (name.equals(ProbeDefinition.ROOT) && (type == Definition.Type.DOMAIN || type == Definition.Type.PROBE)) {
            throw fields.complaint("name", "the name " + name + " is the root probe's");
        }
        fields.values().forEach((key, texts) -> {
            if (texts.size() > YamlTree.LONGEST_LIST
                    || texts.stream().mapToInt(String::length).sum() > LONGEST_VALUE * 4
                    || texts.stream().anyMatch(text -> text.length() > LONGEST_VALUE)) {
                throw fields.complaint(
                        key,
                        key + " is longer than the limit of " + LONGEST_VALUE + " characters for a value, or "
                                + LONGEST_VALUE * 4 + " for a list");
            }
        });
        Definition.Key key = new Definition.Key(type, name);
        return switch (type) {
            case DOMAIN -> domain(key, fields);
            case PROBE -> probe(key, fields);
            case CONSTRAINT ->
                new Constraint(
                        key,
                        fields.required("require", text -> CelCondition.compile(text, Variables.ofPool())),
                        fields.values());
            case RULE -> RuleSyntax.parse(key, fields);
        };
    }

    private static Domain domain(Definition.Key key, ItemFields fields) {
        return new Domain(
                key,
                fields.optional("pools", text -> OptionValues.globs("member", text))
                        .orElse(List.of()),
                fields.edits(),
                fields.optional("budget", text -> OptionValues.whole("budget", text, 0, OptionValues.MOST_THREADS))
                        .orElse(null),
                fields.values());
    }

    private static ProbeDefinition probe(Definition.Key key, ItemFields fields) {
        boolean basic = fields.has("mbean") || fields.has("attribute");
        if (basic && (fields.has("children") || fields.has("aggregator"))) {
            throw fields.complaint("", key + " reads an MBean, so it can have no children and no aggregator");
        }
        List<String> parameters = Stream.concat(Measure.BY_NAME.keySet().stream(), ProbeDefinition.PARAMETERS.stream())
                .toList();
        return new ProbeDefinition(
                key,
                basic
                        ? new ProbeDefinition.Attribute(
                                fields.required("mbean", DefinitionSyntax::mbean),
                                fields.required("attribute", text -> text))
                        : null,
                fields.optional("children", DefinitionSyntax::children).orElse(List.of()),
                fields.choice("aggregator", Aggregator.MERGE),
                fields.optional(
                                "filter",
                                text -> Choices.parse(
                                        "filter",
                                        text,
                                        Stream.concat(Stream.of("all"), parameters.stream())
                                                .toList()))
                        .filter(parameter -> !parameter.equals("all"))
                        .orElse(null),
                fields.optional("schedule", DefinitionSyntax::schedule).orElse(new Schedule.Live()),
                fields.values());
    }

    private static String mbean(String name) {
        if (ModuleLayer.boot().findModule("java.management").isPresent()) {
            MBeanNames.check(name);
        }
        return name;
    }

    /** Apart, so that a runtime with no {@code java.management} never loads it. */
    private static final class MBeanNames {
        static void check(String name) {
            try {
                if (new ObjectName(name).isPattern()) {
                    throw new IllegalArgumentException("mbean " + Text.quote(name) + " is a pattern: name one MBean");
                }
            } catch (MalformedObjectNameException e) {
                throw new IllegalArgumentException("mbean " + Text.quote(name) + " is not an ObjectName ("
                        + Text.plain(String.valueOf(e.getMessage())) + "); put quotes round one that has a comma");
            }
        }
    }

    /** The ids of a pool's architectures and endpoints have characters that no pool's name has. */
    private static List<Glob> children(String text) {
        var unused = OptionValues.globs("child", text.replaceAll("[@~{}]", "."));
        return OptionValues.items(text).stream().map(Glob::new).toList();
    }

    private static Schedule schedule(String text) {
        String bare = text.toLowerCase(Locale.ROOT).replaceFirst("^every\\s+", "");
        if (bare.equals("live")) {
            return new Schedule.Live();
        }
        if (bare.matches(".*events?")) {
            return new Schedule.Events(OptionValues.whole(
                    "the number of events", bare.replaceFirst("events?$", "").strip(), 1, 1_000_000_000));
        }
        try {
            return new Schedule.Timer(
                    Durations.setting("schedule", bare.isEmpty() ? text : bare, OptionValues.SHORTEST_PERIOD));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    e.getMessage() + "; nor is it live, or a number of events such as 100 events");
        }
    }
}
