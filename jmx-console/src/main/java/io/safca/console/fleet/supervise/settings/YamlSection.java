package io.safca.console.fleet.supervise.settings;

import io.safca.protocol.Spaces;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** A YAML mapping with known keys. Each complaint is an {@link IllegalArgumentException} that begins with its line. */
final class YamlSection {
    private final String name;
    private final @Nullable Node node;
    private final Map<String, Node> values = new HashMap<>();

    /** A null node is a section that was left out. */
    YamlSection(String name, @Nullable Node node, List<String> keys) {
        this.name = name;
        this.node = node;
        if (node == null) {
            return;
        }
        if (!(node instanceof MappingNode mapping)) {
            throw complaint(
                    name + " must be keys with values, with a space after each colon: " + String.join(", ", keys));
        }
        for (NodeTuple pair : mapping.getValue()) {
            String key = parse(pair.getKeyNode(), "a key", String::strip);
            if (!keys.contains(key)) {
                throw complaint(
                        pair.getKeyNode(),
                        "'" + key + "' is no key of " + name + "; they are " + String.join(", ", keys));
            }
            if (values.put(key, pair.getValueNode()) != null) {
                throw complaint(pair.getKeyNode(), key + " is given twice");
            }
        }
    }

    YamlSection section(String key, List<String> keys) {
        return new YamlSection(key, find(key).orElse(null), keys);
    }

    boolean isGiven() {
        return node != null;
    }

    /** Empty also for a key with nothing after it. */
    Optional<Node> find(String key) {
        return Optional.ofNullable(values.get(key))
                .filter(value -> !value.getTag().equals(Tag.NULL));
    }

    Node node(String key) {
        return find(key).orElseThrow(() -> complaint(name + " needs the key " + key));
    }

    <T> Optional<T> optional(String key, Function<String, T> parser) {
        return find(key).map(value -> parse(value, key, text -> parser.apply(Spaces.strip(text))));
    }

    <T> T required(String key, Function<String, T> parser) {
        return parse(node(key), key, text -> parser.apply(Spaces.strip(text)));
    }

    static <T> T parse(Node value, String what, Function<String, T> parser) {
        if (!(value instanceof ScalarNode scalar)) {
            throw complaint(value, what + " must be a plain value; put quotes round text with braces or brackets");
        }
        try {
            return parser.apply(scalar.getValue());
        } catch (IllegalArgumentException e) {
            throw complaint(value, what + ": " + e.getMessage());
        }
    }

    IllegalArgumentException complaint(String cause) {
        return node == null ? new IllegalArgumentException(cause) : complaint(node, cause);
    }

    static IllegalArgumentException complaint(Node node, String cause) {
        return new IllegalArgumentException(place(node.getStartMark()) + cause);
    }

    static String place(Optional<Mark> mark) {
        return mark.map(at -> "line " + (at.getLine() + 1) + ": ").orElse("");
    }
}
