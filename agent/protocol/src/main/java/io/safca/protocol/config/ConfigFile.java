package io.safca.protocol.config;

import io.safca.protocol.Choices;
import io.safca.protocol.Spaces;
import io.safca.protocol.Text;
import io.safca.protocol.TextFile;
import io.safca.protocol.config.OptionSources.Value;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.PoolSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** One reading of the configuration file. A bad item is left out and becomes a problem, so that all are found at once. */
final class ConfigFile {
    static final int VERSION = 1;
    static final int MOST_BYTES = 256 * 1024;

    private static final String POOLS = "pools";
    private static final int MOST_PROBLEMS = 20;

    private final String origin;
    private final String contents;
    private final Map<String, Node> sections = new LinkedHashMap<>();
    private final Map<String, Value> options = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    ConfigFile(Path path, String contents) {
        this(Text.plain(path.toString()) + ": ", contents, keys());
    }

    /** @param origin the start of every complaint */
    ConfigFile(String origin, String contents, List<String> keys) {
        this.origin = origin;
        this.contents = contents;
        attempt(() -> {
            Node root = YamlTree.parse(contents);
            if (root != null && !YamlTree.isBlank(root)) {
                Set<String> seen = new HashSet<>();
                List<NodeTuple> pairs = YamlTree.pairs(root, "the text");
                pairs.forEach(ConfigFile::checkVersion);
                pairs.forEach(pair -> attempt(() -> take(
                        YamlTree.key(pair, typed -> Choices.parse("key", typed, keys), seen), pair.getValueNode())));
            }
        });
    }

    private static List<String> keys() {
        List<String> keys = new ArrayList<>(List.of("version", POOLS));
        keys.addAll(DefinitionSyntax.SECTIONS);
        keys.addAll(Options.keys());
        keys.remove(Options.CONFIG);
        return keys;
    }

    /** A FIFO or a device could keep the reader for ever, so it is not opened. */
    static String read(Path path) {
        String name = Text.plain(path.toString());
        if (!Files.isRegularFile(path)) {
            throw new IllegalArgumentException(name + (Files.exists(path) ? " is not a file" : " does not exist"));
        }
        try {
            return TextFile.read(name, path, MOST_BYTES);
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Why contents may not replace the settings of a running agent, though one may start with them. */
    static Optional<String> emptiness(Path path, String contents) {
        return Spaces.strip(contents).isEmpty()
                ? Optional.of(Text.plain(path.toString())
                        + " is empty, as after a failed write; put {} in it to clear every setting")
                : Optional.empty();
    }

    /** First, since a later version's keys would only look misspelt. */
    private static void checkVersion(NodeTuple pair) {
        Node value = pair.getValueNode();
        if (pair.getKeyNode() instanceof ScalarNode key
                && key.getValue().equalsIgnoreCase("version")
                && !YamlTree.isBlank(value)) {
            String version = YamlTree.text(value, "version");
            if (!version.matches(VERSION + "(\\.0)?")) {
                throw YamlTree.complaint(
                        value,
                        "version " + Text.quote(version) + " is not one that this agent reads, which is " + VERSION);
            }
        }
    }

    private void take(String key, Node value) {
        if (YamlTree.isBlank(value) || key.equals("version")) {
            return;
        }
        if (key.equals(POOLS) || DefinitionSyntax.SECTIONS.contains(key)) {
            sections.put(key, value);
        } else {
            boolean list = List.of("include", "exclude", "join", "labels").contains(key);
            String text = list ? String.join(";", YamlTree.texts(value, key)) : YamlTree.text(value, key);
            options.put(key, new Value(text, origin + YamlTree.place(value), ""));
        }
    }

    String contents() {
        return contents;
    }

    Map<String, Value> options() {
        return options;
    }

    List<String> problems() {
        return problems;
    }

    /** A space that only looks like one. It is worth naming before any problem, since it may be the cause of them all. */
    Optional<String> oddSpace() {
        return Spaces.complaint(contents).map(space -> origin + space);
    }

    /** {@code base} has the thresholds with which an item's must fit. */
    List<Configuration.Entry> entries(PoolSettings base) {
        List<Configuration.Entry> entries = new ArrayList<>();
        eachItem(POOLS, YamlTree.LONGEST_LIST, "match", Edit.keys(), (match, fields) -> {
            Glob glob = new ItemFields(Map.of("match", List.of(match)), fields.places())
                    .required("match", text -> Glob.parse("match", text));
            entries.add(new Configuration.Entry(glob, fitting(fields, base)));
        });
        return entries;
    }

    private static List<Edit> fitting(ItemFields fields, PoolSettings base) {
        List<Edit> edits = fields.edits();
        PoolSettings settings = base;
        for (Edit edit : edits) {
            settings = edit.applyTo(settings);
        }
        try {
            settings.thresholds().check();
        } catch (IllegalArgumentException e) {
            throw fields.complaint("", String.valueOf(e.getMessage()));
        }
        return edits;
    }

    /** Unless it is {@code whole}, it is to be added to other definitions, which its own may need. */
    DefinitionSet definitionSet(PoolSettings base, boolean whole) {
        Map<Definition.Key, Definition> definitions = new LinkedHashMap<>();
        Map<Definition.Key, String> places = new HashMap<>();
        for (Definition.Type type : Definition.Type.values()) {
            eachItem(type + "s", type.most(), "name", DefinitionSyntax.keys(type), (name, fields) -> {
                Definition definition = DefinitionSyntax.parse(type, name, fields);
                var unused = fitting(fields, base);
                if (definitions.putIfAbsent(definition.key(), definition) != null) {
                    throw fields.complaint("", "duplicate " + definition.key() + ": it is given twice");
                }
                places.put(definition.key(), fields.places().getOrDefault("", ""));
            });
        }
        try {
            DefinitionSet definitionSet = new DefinitionSet(definitions.values());
            if (whole) {
                definitions.values().forEach(definitionSet::requireProbesOf);
            }
            return definitionSet;
        } catch (IllegalArgumentException e) {
            String cause = String.valueOf(e.getMessage());
            String place = places.keySet().stream()
                    .filter(key -> cause.startsWith(key + " "))
                    .map(places::get)
                    .findFirst()
                    .orElse("");
            problems.add(origin + place + cause);
            return DefinitionSet.EMPTY;
        }
    }

    /** A section is a list of items that each have the naming key, or a mapping from the names to the items. */
    private void eachItem(
            String section, int most, String naming, List<String> keys, BiConsumer<String, ItemFields> action) {
        Node node = sections.get(section);
        int count = node instanceof SequenceNode list
                ? list.getValue().size()
                : node instanceof MappingNode mapping ? mapping.getValue().size() : 0;
        if (node == null) {
            return;
        } else if (count > most) {
            problems.add(
                    origin + YamlTree.place(node) + "there are " + count + " " + section + "; the limit is " + most);
        } else if (node instanceof SequenceNode list) {
            List<String> withName =
                    Stream.concat(Stream.of(naming), keys.stream()).toList();
            list.getValue().stream()
                    .filter(item -> !YamlTree.isBlank(item))
                    .forEach(item -> attempt(() -> {
                        ItemFields fields = fields(item, item, "an item of " + section, withName);
                        String name = fields.required(naming, text -> text);
                        fields.values().remove(naming);
                        action.accept(name, fields);
                    }));
        } else if (node instanceof MappingNode mapping) {
            mapping.getValue()
                    .forEach(pair -> attempt(() -> {
                        String name = YamlTree.keyText(pair, "a name");
                        action.accept(name, named(pair, section, keys));
                    }));
        } else {
            problems.add(origin + YamlTree.place(node) + section + " must be a list or a mapping");
        }
    }

    /** In place of a mapping, an item may have just the value of its first key: a domain its pools, a probe its children. */
    private static ItemFields named(NodeTuple pair, String section, List<String> keys) {
        Node body = pair.getValueNode();
        if (body instanceof MappingNode || section.equals(POOLS)) {
            return fields(pair.getKeyNode(), body, "an item of " + section, keys);
        }
        List<String> texts = YamlTree.texts(body, keys.get(0));
        return new ItemFields(
                texts.isEmpty() ? Map.of() : Map.of(keys.get(0), texts), Map.of("", YamlTree.place(pair.getKeyNode())));
    }

    private static ItemFields fields(Node head, Node body, String what, List<String> keys) {
        ItemFields fields = new ItemFields(new LinkedHashMap<>(), new HashMap<>(Map.of("", YamlTree.place(head))));
        Set<String> seen = new HashSet<>();
        for (NodeTuple pair : YamlTree.pairs(body, what)) {
            String key = YamlTree.key(pair, typed -> itemKey(typed, keys), seen);
            List<String> texts = YamlTree.texts(pair.getValueNode(), key);
            if (!texts.isEmpty()) {
                fields.values().put(key, texts);
                fields.places().put(key, YamlTree.place(pair.getValueNode()));
            }
        }
        return fields;
    }

    /** An item that takes a pool's settings also takes a key for each endpoint's limit. */
    private static String itemKey(String typed, List<String> keys) {
        return Edit.OfLimit.isKey(typed) && keys.containsAll(Edit.keys())
                ? Edit.OfLimit.spelling(typed)
                : Choices.parse("key", typed, keys);
    }

    private void attempt(Runnable step) {
        try {
            if (problems.size() < MOST_PROBLEMS) {
                step.run();
            }
        } catch (IllegalArgumentException e) {
            problems.add(origin + e.getMessage());
        }
    }
}
