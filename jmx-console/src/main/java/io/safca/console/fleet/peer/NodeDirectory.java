package io.safca.console.fleet.peer;

import io.safca.console.fleet.table.Document;
import io.safca.console.fleet.table.SharedTable;
import io.safca.protocol.fleet.Labels;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fleet's nodes, as the table lists them: a key for each name. A listing outlasts its node's link, and its peer, since a node
 * that is cut off is still a node. It goes when the node is known to be gone.
 */
final class NodeDirectory {
    static final String PREFIX = "nodes/";

    private final SharedTable table;
    private final Map<String, Listing> parsed = new ConcurrentHashMap<>();

    /**
     * One node.
     *
     * @param id the hash of the secret of its present run
     * @param address from which it joined
     * @param peer the one that it joined last
     */
    record Node(String id, Map<String, String> labels, String address, URI peer) {
        String name() {
            return Objects.requireNonNull(labels.get(Labels.NAME));
        }
    }

    record Listing(Node node, SharedTable.Entry entry) {}

    NodeDirectory(SharedTable table) {
        this.table = table;
    }

    @Nullable
    Listing get(String name) {
        SharedTable.Entry entry = table.get(PREFIX + name);
        return parsed.compute(
                name,
                (unused, known) -> entry == null
                        ? null
                        : known != null && known.entry.equals(entry)
                                ? known
                                : new Listing(Document.decode(PREFIX + name, entry, Node.class), entry));
    }

    /** In the order of their names. */
    List<Listing> all() {
        parsed.keySet().removeIf(name -> table.get(PREFIX + name) == null);
        return table.under(PREFIX).keySet().stream()
                .flatMap(key -> Stream.ofNullable(get(key.substring(PREFIX.length()))))
                .toList();
    }

    /** False if the name's listing is no longer the one seen. */
    boolean enter(Node node, @Nullable Listing seen) {
        return table.replace(PREFIX + node.name(), seen == null ? null : seen.entry, Document.encode(node, null), null);
    }

    /** False if the node has joined again since it was seen. */
    boolean remove(Listing seen, SharedTable.@Nullable Term term) {
        return table.replace(PREFIX + seen.node.name(), seen.entry, null, term);
    }
}
