package io.safca.endpoint;

import io.safca.protocol.script.Routes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One pool's endpoints, in a tree of path segments whose size is bounded. Some ids look like words, as a user's name does. They show
 * by their number: a segment with too many children folds its rarely used ones, and all new ones, into {@code {id}}. The {@link
 * Admission}'s monitor guards it.
 */
final class EndpointTable {
    static final int MOST_ENDPOINTS = 200;
    static final int MOST_CHILDREN = 32;

    /** A child that has had fewer requests than this when its parent overflows is taken for an id. */
    private static final int RARE = 10;

    /** For the requests that find the table full, and the counts of those that found no route in the application. */
    final Endpoint other = new Endpoint("other", null, "");

    private final Node root = new Node(null, "");
    private final List<Endpoint> all = new ArrayList<>(List.of(other));

    /** One segment of a path. */
    static final class Node {
        private final @Nullable Node parent;
        private final String segment;
        private final Map<String, Node> children = new HashMap<>(4);
        private final Map<String, Endpoint> byMethod = new HashMap<>(2);
        private long requests;
        private boolean folds;

        private Node(@Nullable Node parent, String segment) {
            this.parent = parent;
            this.segment = segment;
        }

        private String path() {
            return parent == null ? "" : parent.path() + "/" + segment;
        }
    }

    List<Endpoint> all() {
        return all;
    }

    boolean isFull() {
        return all.size() >= MOST_ENDPOINTS;
    }

    Endpoint of(String method, List<String> segments) {
        Node node = root;
        for (String segment : segments) {
            Node child = node.children.get(segment);
            node = child != null ? child : childFor(node, segment, /* mayBeId= */ !method.equals(Routes.RPC));
            if (node == null) {
                return other;
            }
            node.requests++;
        }
        Endpoint endpoint = node.byMethod.get(method);
        if (endpoint != null || isFull()) {
            return endpoint != null ? endpoint : other;
        }
        return add(node, method);
    }

    private Endpoint add(Node node, String method) {
        Endpoint endpoint = new Endpoint(method + " " + (node == root ? "/" : node.path()), node, method);
        all.add(endpoint);
        node.byMethod.put(method, endpoint);
        return endpoint;
    }

    /** An endpoint whose limit is fixed stays in the table, and is not folded, however full that is and however rare its requests are. */
    void fix(Map<String, Integer> limits) {
        for (String name : limits.keySet()) {
            int space = name.indexOf(' ');
            String method = name.substring(0, space);
            Node node = root;
            for (String segment : Routes.segments(method, name.substring(space + 1))) {
                Node parent = node;
                node = parent.children.computeIfAbsent(segment, absent -> new Node(parent, segment));
            }
            if (!node.byMethod.containsKey(method)) {
                var unused = add(node, method);
            }
        }
        for (Endpoint each : all) {
            each.fixedLimit = limits.getOrDefault(each.name(), 0);
        }
    }

    /** Null if the table has no room for it. */
    private @Nullable Node childFor(Node parent, String segment, boolean mayBeId) {
        if (mayBeId && !parent.folds && parent.children.size() >= MOST_CHILDREN) {
            parent.folds = true;
            removeIdle(endpoint -> isRareBelow(parent, endpoint.node));
        }
        String key = mayBeId && parent.folds ? Routes.ID : segment;
        Node child = parent.children.get(key);
        if (child == null && !isFull()) {
            child = new Node(parent, key);
            parent.children.put(key, child);
        }
        return child;
    }

    private static boolean isRareBelow(Node parent, @Nullable Node leaf) {
        for (Node node = leaf; node != null; node = node.parent) {
            if (node.parent == parent) {
                return node.requests < RARE && !node.segment.equals(Routes.ID);
            }
        }
        return false;
    }

    void removeIdle(Predicate<Endpoint> which) {
        for (int i = all.size() - 1; i > 0; i--) {
            if (all.get(i).isIdle() && which.test(all.get(i))) {
                remove(all.get(i));
            }
        }
    }

    /** It allocates nothing. A segment that folds stays, so that it goes on folding. */
    void remove(Endpoint endpoint) {
        Node node = endpoint.node;
        if (node == null || endpoint.fixedLimit > 0) {
            return;
        }
        all.remove(endpoint);
        node.byMethod.remove(endpoint.method);
        for (;
                node.parent != null && node.byMethod.isEmpty() && node.children.isEmpty() && !node.folds;
                node = node.parent) {
            node.parent.children.remove(node.segment);
        }
    }
}
