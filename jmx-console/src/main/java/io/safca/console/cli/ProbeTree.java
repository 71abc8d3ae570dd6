package io.safca.console.cli;

import static io.safca.protocol.definition.Measure.COMPLETED;
import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.RESPONSE_P99_MILLIS;
import static io.safca.protocol.definition.Measure.THREADS;
import static io.safca.protocol.definition.Measure.THREADS_CREATED;
import static io.safca.protocol.mbean.ProbeAttribute.CHILDREN;
import static io.safca.protocol.mbean.ProbeAttribute.LEVEL;
import static io.safca.protocol.mbean.ProbeAttribute.PARENTS;
import static io.safca.protocol.mbean.ProbeAttribute.PROBLEM;
import static io.safca.protocol.mbean.ProbeAttribute.STATE;
import static io.safca.protocol.mbean.ProbeAttribute.VALUES;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.cli.ReportingCommand.Report;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import io.safca.protocol.Text;
import io.safca.protocol.mbean.MBeanAttribute;
import io.safca.protocol.mbean.ProbeAttribute;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of {@code probes}, of an agent or of a fleet. */
public final class ProbeTree {
    private static final int MOST_VALUES_SHOWN = 3;
    private static final List<String> MEASURED =
            List.of("JVM", "DOMAIN", "POOL", "ARCHITECTURE", "ENDPOINT", "NODE_POOL");
    private static final List<String> PLACES = List.of("CLUSTER", "ZONE", "NODE");

    private static final Table<Row> TABLE = new Table<>(List.of(
            Column.left("PROBE", Row::label),
            Column.left("LEVEL", row -> row.text(LEVEL).toLowerCase(Locale.ROOT).replace('_', '-')),
            Column.left("STATE", row -> row.text(STATE)),
            Column.right("THREADS", row -> row.measure(THREADS)),
            Column.right("QUEUE", row -> row.measure(QUEUE_LENGTH)),
            Column.right("COMPLETED", row -> row.measure(COMPLETED)),
            Column.right("P99 MS", row -> row.measure(RESPONSE_P99_MILLIS)),
            Column.left("VALUES", Row::values)));

    private final Map<String, JsonObject> probes = new LinkedHashMap<>();
    private final Set<String> shown = new LinkedHashSet<>();
    private final List<Row> rows = new ArrayList<>();

    private ProbeTree(List<JsonObject> all) {
        all.forEach(probe -> probes.put(probe.get("name").getAsString(), probe));
    }

    /** From the probe with that id down, or else from every root. */
    public static Report of(List<JsonObject> probes, @Nullable String top) {
        return new ProbeTree(probes).report(top);
    }

    private Report report(@Nullable String top) {
        probes.keySet().stream()
                .filter(id -> top == null ? ids(id, PARENTS).isEmpty() : id.equals(top))
                .sorted(Comparator.comparing((String id) -> !level(id).equals("CLUSTER"))
                        .thenComparing(id -> !id.equals("jvm")))
                .forEach(root -> descend(root, "", ""));
        JsonArray array = new JsonArray();
        shown.forEach(id -> array.add(probes.get(id)));
        return new Report(array, TABLE.lines(rows));
    }

    /** A probe with several parents has its figures and its children where it first appears. */
    private void descend(String id, String branch, String trunk) {
        boolean first = shown.add(id);
        rows.add(new Row(branch + id, first ? probes.get(id) : null));
        List<String> children = first ? ids(id, CHILDREN) : List.of();
        if (level(id).equals("JVM")) {
            children = children.stream().filter(child -> !isInDomain(child)).toList();
        } else if (List.of("POOL", "RESOURCE").contains(level(id))) {
            children =
                    children.stream().filter(child -> !isShownAtItsNode(child)).toList();
        }
        for (int i = 0; i < children.size(); i++) {
            boolean last = i == children.size() - 1;
            descend(children.get(i), trunk + (last ? "`- " : "|- "), trunk + (last ? "   " : "|  "));
        }
    }

    /** The root has every pool for a child, but one that is in a domain is shown there. */
    private boolean isInDomain(String id) {
        return hasParent(id, "DOMAIN");
    }

    /** A fleet's tree would otherwise name every node again, under each pool and resource. */
    private boolean isShownAtItsNode(String id) {
        return shown.contains(id) && hasParent(id, "NODE");
    }

    private boolean hasParent(String id, String level) {
        return ids(id, PARENTS).stream().map(this::level).anyMatch(level::equals);
    }

    private String level(String id) {
        return Objects.requireNonNull(probes.get(id)).get(LEVEL.key()).getAsString();
    }

    /** A probe may have gone while the others were read. */
    private List<String> ids(String id, ProbeAttribute relation) {
        return Objects.requireNonNull(probes.get(id)).getAsJsonArray(relation.key()).asList().stream()
                .map(JsonElement::getAsString)
                .filter(probes::containsKey)
                .toList();
    }

    /** The probe is null where it has been shown before. */
    private record Row(String label, @Nullable JsonObject probe) {
        String text(MBeanAttribute attribute) {
            return probe == null ? "" : probe.get(attribute.key()).getAsString();
        }

        String measure(MBeanAttribute attribute) {
            return probe != null && hasPools() ? number(probe.get(attribute.key())) : "";
        }

        private boolean hasPools() {
            return MEASURED.contains(text(LEVEL))
                    || PLACES.contains(text(LEVEL))
                    || (text(LEVEL).equals("COMPOSITE")
                            && !(text(THREADS_CREATED).equals("0")
                                    && text(THREADS).equals("0")));
        }

        String values() {
            if (probe == null) {
                return "(see above)";
            }
            if (MEASURED.contains(text(LEVEL))) {
                return text(LEVEL).equals("JVM") && !text(PROBLEM).isEmpty() ? "(" + text(PROBLEM) + ")" : "";
            }
            Map<String, JsonElement> values =
                    new TreeMap<>(Comparator.comparing((String name) -> !name.endsWith("Percent"))
                            .thenComparing(Comparator.naturalOrder()));
            values.putAll(probe.getAsJsonObject(VALUES.key()).asMap());
            Stream<String> few = values.entrySet().stream()
                    .limit(MOST_VALUES_SHOWN)
                    .map(value -> value.getKey() + "=" + number(value.getValue()));
            String more =
                    values.size() > MOST_VALUES_SHOWN ? "and " + (values.size() - MOST_VALUES_SHOWN) + " more" : "";
            return Stream.concat(few, Stream.of(more, text(PROBLEM).isEmpty() ? "" : "(" + text(PROBLEM) + ")"))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" "));
        }

        /** Three digits, or all those of a large number. */
        private static String number(JsonElement value) {
            return value.isJsonNull() ? "-" : Text.number(value.getAsDouble());
        }
    }
}
