package io.safca.console.fleet.cluster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes each JVM count once, however many ways lead to it. Two listings are one JVM if they give the same run. One that is
 * missing may also be known by its address, though two fleets can each have a JVM of their own at one URL.
 */
final class NodeDeduplication {
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, Integer> byRun = new HashMap<>();
    private final Map<String, List<Listing>> byAddress = new HashMap<>();

    private record Listing(Node node, int place) {}

    private NodeDeduplication() {}

    /** A JVM has the name and zone of its first listing, and its latest snapshot. No two have one name. */
    static List<Node> of(List<Node> listings, List<Node> former) {
        NodeDeduplication distinct = new NodeDeduplication();
        listings.forEach(distinct::add);
        return named(distinct.nodes, former);
    }

    /** A JVM keeps the number that it was given, or its metrics would go on as another's. */
    private static List<Node> named(List<Node> nodes, List<Node> former) {
        Map<String, String> given = new HashMap<>();
        former.stream().filter(node -> !node.run().isEmpty()).forEach(node -> given.put(node.run(), node.name()));
        Set<String> taken = new HashSet<>();
        Map<String, String> kept = new HashMap<>();
        for (Node node : nodes) {
            String name = given.get(node.run());
            if (name != null && (name.equals(node.name()) || name.startsWith(node.name() + "#")) && taken.add(name)) {
                kept.put(node.run(), name);
            }
        }
        List<Node> named = new ArrayList<>();
        for (Node node : nodes) {
            String name = kept.remove(node.run());
            if (name == null) {
                name = node.name();
                for (int number = 2; !taken.add(name); number++) {
                    name = node.name() + "#" + number;
                }
            }
            named.add(node.listedAs(name, node.zone(), node.address()));
        }
        return named;
    }

    private void add(Node node) {
        List<Listing> neighbours = byAddress.computeIfAbsent(node.address(), address -> new ArrayList<>());
        Integer place = byRun.get(node.run());
        if (place == null) {
            place = neighbours.stream()
                    .filter(other -> (node.missing() || other.node.missing()) && mayBeOne(node, other.node))
                    .map(Listing::place)
                    .findFirst()
                    .orElse(null);
        }
        if (place == null) {
            place = nodes.size();
            nodes.add(node);
        } else if (isLater(node, nodes.get(place))) {
            Node first = nodes.get(place);
            nodes.set(place, node.listedAs(first.name(), first.zone(), first.address()));
        }
        neighbours.add(new Listing(node, place));
        if (!node.run().isEmpty()) {
            byRun.putIfAbsent(node.run(), place);
        }
    }

    /** Of two listings with one address: one fleet has both, or this one lists a node that it or the other has never heard. */
    private static boolean mayBeOne(Node one, Node other) {
        return one.via().stream().findFirst().equals(other.via().stream().findFirst())
                || ((one.via().isEmpty() || other.via().isEmpty())
                        && (one.run().isEmpty() || other.run().isEmpty()));
    }

    private static boolean isLater(Node node, Node known) {
        NodeSnapshot offered = node.snapshot();
        NodeSnapshot kept = known.snapshot();
        return offered != null
                && (kept == null || (offered.run().equals(kept.run()) && offered.taken() > kept.taken()));
    }
}
