package io.safca.probe;

import io.safca.definition.Blueprint;
import io.safca.definition.Domain;
import io.safca.definition.ProbeDefinition;
import io.safca.definition.Refusal;
import io.safca.model.Architecture;
import io.safca.model.Glob;
import io.safca.model.PoolName;
import io.safca.model.Spelling;
import io.safca.model.Text;
import io.safca.probe.Node.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which probes there are and how they hang together, at one moment. It has no cycle, since the blueprint has none.
 *
 * <p>A domain or a declared probe has its name for an id. A pool or a resource whose name is taken steps aside, to {@code
 * NAME@pool} or {@code NAME@jvm}; no name has an {@code @}.
 */
public final class Topology {
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<Node, String> ids = new HashMap<>();
    private final Map<Node, List<Node>> children = new HashMap<>();
    private final Map<Node, List<Node>> parents = new HashMap<>();
    private final Map<Node, List<String>> missing = new HashMap<>();
    private final Map<String, Node> pools = new TreeMap<>();

    /** The nodes by what they are of, which stays the same when an id does not. */
    private final Map<Identity, Node> identities = new HashMap<>();

    final Blueprint blueprint;
    final long changes;
    final Node root;

    private record Identity(
            Level level, String name, @Nullable Architecture architecture) {}

    /** Takes over the nodes of the one before, with their states. */
    Topology(Catalog catalog, Blueprint blueprint, @Nullable Topology before) {
        this.blueprint = blueprint;
        this.changes = catalog.changes();
        Map<Identity, Node> earlier = before == null ? Map.of() : before.identities;
        root = add(ProbeDefinition.ROOT, new Identity(Level.JVM, ProbeDefinition.ROOT, null), earlier);
        for (Domain domain : blueprint.of(Domain.class)) {
            add(domain.name(), new Identity(Level.DOMAIN, domain.name(), null), earlier);
        }
        for (ProbeDefinition probe : blueprint.of(ProbeDefinition.class)) {
            Level level = probe.attribute() == null ? Level.COMPOSITE : Level.MBEAN;
            declare(add(probe.name(), new Identity(level, probe.name(), null), earlier), probe);
        }
        List<Node> resources = new ArrayList<>();
        for (String name : ProbeDefinition.RESOURCES) {
            Node node = add(free(name, "@jvm"), new Identity(Level.RESOURCE, name, null), earlier);
            node.sensor = node.sensor == null ? Resources.sensor(name) : node.sensor;
            resources.add(node);
        }
        new TreeSet<>(catalog.names()).forEach(name -> addPool(name, catalog.get(name), earlier));
        blueprint.of(Domain.class).forEach(this::link);
        nodes.values().stream()
                .filter(node -> node.level == Level.DOMAIN && parents(node).isEmpty())
                .forEach(domain -> link(root, domain));
        pools.values().forEach(pool -> link(root, pool));
        resources.forEach(resource -> link(root, resource));
        blueprint.of(ProbeDefinition.class).forEach(this::link);
    }

    private Node add(String id, Identity identity, Map<Identity, Node> earlier) {
        Node old = earlier.get(identity);
        Node node = old != null ? old : new Node(identity.level, identity.name, identity.architecture);
        identities.put(identity, node);
        nodes.put(id, node);
        ids.put(node, id);
        return node;
    }

    private String free(String name, String suffix) {
        return nodes.containsKey(name) ? name + suffix : name;
    }

    private static void declare(Node node, ProbeDefinition probe) {
        ProbeDefinition old = node.definition;
        ProbeDefinition.Attribute attribute = probe.attribute();
        if (attribute != null && (old == null || !attribute.equals(old.attribute()))) {
            node.sensor = Machine.MANAGED ? new AttributeSensor(attribute) : Map::of;
        }
        node.definition = probe;
    }

    private void addPool(String name, @Nullable PoolProbe probe, Map<Identity, Node> earlier) {
        if (probe != null) {
            Node node = add(free(name, "@pool"), new Identity(Level.POOL, name, null), earlier);
            node.pool = probe;
            pools.put(name, node);
            for (Architecture architecture : probe.architectures()) {
                Node part =
                        add(name + "@" + architecture, new Identity(Level.ARCHITECTURE, name, architecture), earlier);
                part.pool = probe;
                link(node, part);
            }
        }
    }

    private void link(Domain domain) {
        Node node = require(domain.name());
        blueprint.subdomains(domain).stream().distinct().forEach(inner -> link(node, require(inner.name())));
        pools.values().stream()
                .filter(pool -> blueprint.holdsDirectly(domain, nameOf(pool)))
                .forEach(pool -> link(node, pool));
    }

    private void link(ProbeDefinition probe) {
        Node node = require(probe.name());
        Set<Node> found = new LinkedHashSet<>();
        for (Glob child : probe.children()) {
            Node named = nodes.get(child.text());
            if (named != null) {
                found.add(named);
            } else if (child.isLiteral()) {
                missing.computeIfAbsent(node, unused -> new ArrayList<>()).add(child.text());
            } else {
                pools.values().stream()
                        .filter(pool -> child.covers(nameOf(pool)))
                        .forEach(found::add);
            }
        }
        found.forEach(child -> link(node, child));
    }

    private static PoolName nameOf(Node pool) {
        return Objects.requireNonNull(pool.pool).pool().name();
    }

    private void link(Node parent, Node child) {
        children.computeIfAbsent(parent, unused -> new ArrayList<>(1)).add(child);
        parents.computeIfAbsent(child, unused -> new ArrayList<>(1)).add(parent);
    }

    private Node require(String id) {
        return Objects.requireNonNull(nodes.get(id));
    }

    public Map<String, Node> nodes() {
        return Collections.unmodifiableMap(nodes);
    }

    Map<String, Node> pools() {
        return pools;
    }

    /** For a node that has gone, its name. */
    public String id(Node node) {
        return ids.getOrDefault(node, node.name);
    }

    public List<Node> children(Node node) {
        return children.getOrDefault(node, List.of());
    }

    public List<Node> parents(Node node) {
        return parents.getOrDefault(node, List.of());
    }

    /** The children that it names, and that are not there. */
    public List<String> missing(Node node) {
        return missing.getOrDefault(node, List.of());
    }

    /** The node and all below it, each once, children before their parents. */
    Set<Node> downFrom(Node node) {
        return reach(node, this::children, new LinkedHashSet<>());
    }

    Set<Node> upFrom(Node node) {
        return reach(node, this::parents, new LinkedHashSet<>());
    }

    private static Set<Node> reach(Node node, Function<Node, List<Node>> next, Set<Node> found) {
        if (!found.contains(node)) {
            next.apply(node).forEach(each -> reach(each, next, found));
            found.add(node);
        }
        return found;
    }

    /** By an id, or by ids between slashes, each a child of the one before. Below a pool, {@code DTC} is short for its probe. */
    public Node find(String path) {
        Node node = null;
        for (String step : path.strip().replaceAll("^/|/$", "").split("/", -1)) {
            Map<String, Node> choices = node == null ? nodes : new LinkedHashMap<>();
            if (node != null) {
                for (Node child : children(node)) {
                    choices.put(id(child), child);
                    choices.putIfAbsent(child.architecture == null ? child.name : child.architecture.name(), child);
                }
            }
            Node next = choices.get(step);
            if (next == null) {
                throw Refusal.KNOWN_TARGET.because("there is no probe " + Text.quote(step)
                        + (node == null ? "" : " below " + id(node)) + Spelling.hint(step, choices.keySet()));
            }
            node = next;
        }
        return Objects.requireNonNull(node);
    }
}
