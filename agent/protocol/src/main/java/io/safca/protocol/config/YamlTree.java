package io.safca.protocol.config;

import io.safca.protocol.Spaces;
import io.safca.protocol.Text;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** YAML as a tree whose values are all text, and whose every complaint begins with its line. No tag makes an object. */
final class YamlTree {
    static final int DEEPEST = 16;
    static final int LONGEST_LIST = 1000;

    private static final LoadSettings SETTINGS =
            LoadSettings.builder().setSchema(new CoreSchema()).build();

    private YamlTree() {}

    /** Null if there is nothing but comments. */
    static @Nullable Node parse(String text) {
        try {
            checkDepth(text);
            return new Compose(SETTINGS).composeString(text).orElse(null);
        } catch (MarkedYamlEngineException e) {
            String context = e.getContext() == null || e.getContext().isEmpty()
                    ? ""
                    : " (" + e.getContext()
                            + e.getContextMark()
                                    .map(mark -> " from line " + (mark.getLine() + 1))
                                    .orElse("") + ")";
            String hint = e.toString().contains("alias") ? "; put quotes round a glob that begins with *" : "";
            throw new IllegalArgumentException(place(e.getProblemMark()) + Text.plain(e.getProblem() + context) + hint);
        } catch (ReaderException e) {
            throw new IllegalArgumentException("character %d is U+%04X, which YAML does not allow"
                    .formatted(e.getPosition() + 1, e.getCodePoint()));
        } catch (YamlEngineException e) {
            throw new IllegalArgumentException(Text.plain(String.valueOf(e.getMessage())));
        }
    }

    /** Before the tree is built, which would recurse. */
    private static void checkDepth(String text) {
        int depth = 0;
        for (Event event : new Parse(SETTINGS).parseString(text)) {
            depth += event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
            if (depth > DEEPEST) {
                throw new IllegalArgumentException(
                        place(event.getStartMark()) + "nesting is deeper than the limit of " + DEEPEST + " levels");
            }
        }
    }

    static String place(Node node) {
        return place(node.getStartMark());
    }

    private static String place(Optional<Mark> mark) {
        return mark.map(at -> "line " + (at.getLine() + 1) + ": ").orElse("");
    }

    static IllegalArgumentException complaint(Node node, String cause) {
        return new IllegalArgumentException(place(node) + cause);
    }

    static boolean isBlank(Node node) {
        return node instanceof ScalarNode scalar
                && (scalar.getTag().equals(Tag.NULL)
                        || Spaces.strip(scalar.getValue()).isEmpty());
    }

    static String text(Node node, String what) {
        if (node instanceof ScalarNode scalar) {
            return Spaces.strip(scalar.getValue());
        }
        throw complaint(
                node, what + " must be a plain value; put quotes round text that has a colon and a space, or brackets");
    }

    /** An odd space before a key was meant to indent it, so without that space the key would count at another level. */
    static String keyText(NodeTuple pair, String what) {
        return pair.getKeyNode() instanceof ScalarNode scalar
                ? Spaces.stripTrailing(scalar.getValue()).strip()
                : text(pair.getKeyNode(), what);
    }

    /** A list of values, or a single one. Blank ones are left out. */
    static List<String> texts(Node node, String what) {
        List<Node> items = node instanceof SequenceNode list ? list.getValue() : List.of(node);
        if (items.size() > LONGEST_LIST) {
            throw complaint(node, what + " has " + items.size() + " items; the limit is " + LONGEST_LIST);
        }
        return items.stream()
                .filter(item -> !isBlank(item))
                .map(item -> text(item, what))
                .toList();
    }

    static List<NodeTuple> pairs(Node node, String what) {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue();
        }
        throw complaint(
                node, what + " must be keys with values, such as \"policy: auto\", with a space after the colon");
    }

    /** The pair's key in its own {@code spelling}, which throws for an unknown one. It is added to {@code seen}, and must be new there. */
    static String key(NodeTuple pair, UnaryOperator<String> spelling, Set<String> seen) {
        Node node = pair.getKeyNode();
        String typed = keyText(pair, "a key");
        String key;
        try {
            key = spelling.apply(typed);
        } catch (IllegalArgumentException e) {
            throw complaint(node, String.valueOf(e.getMessage()));
        }
        if (!seen.add(key)) {
            throw complaint(node, "duplicate key " + key + ": it is given twice");
        }
        return key;
    }
}
