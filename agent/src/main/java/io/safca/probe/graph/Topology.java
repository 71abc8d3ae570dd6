package io.safca.probe.graph;

import io.safca.probe.EndpointProbe;
import io.safca.probe.PoolCatalog;
import io.safca.probe.PoolProbe;
import io.safca.probe.graph.ProbeNode.Level;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.Spelling;
import io.safca.protocol.Text;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.definition.ProbeDefinition;
import io.safca.protocol.definition.Refusal;
import io.safca.protocol.script.Glob;
import io.safca.protocol.script.PoolName;
import io.safca.protocol.settings.Architecture;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which probes there are and how they hang together, at one moment. It has no cycle, since the definitions have none.
 *
 * <p>A domain or a declared probe has its name for an id. A pool or a resource whose name is taken steps aside, to {@code
 * NAME@pool} or {@code NAME@jvm}; no name has an {@code @}.
 *
 * <p>The probes of a pool, with their MBeans, take more memory than an idle pool does. So once {@link #MOST_PUBLISHED} pools have theirs, a
 * further one is only counted in the probes above it, until it has had an incident, an endpoint or a second architecture, or is asked for by name.
 */
public final class Topology {
    static final int MOST_PUBLISHED = 500;

    private final Map<String, ProbeNode> nodes = new LinkedHashMap<>();
    private final IdentityHashMap<ProbeNode, List<ProbeNode>> children = new IdentityHashMap<>();
    private final IdentityHashMap<ProbeNode, List<ProbeNode>> parents = new IdentityHashMap<>();
    private final Map<ProbeNode, List<String>> missing = new HashMap<>();
    private final List<ProbeNode> pools = new ArrayList<>();

    final DefinitionSet definitionSet;
    final long changes;
    final ProbeNode root;

    /** What a node is of, which stays the same when its id does not. */
    private record Identity(
            Level level, String name, @Nullable Architecture architecture) {
        static Identity of(ProbeNode node) {
            return new Identity(node.level, node.name, node.architecture);
        }
    }

    /** Takes over the nodes of the one before, with their states. */
    Topology(PoolCatalog catalog, DefinitionSet definitionSet, @Nullable Topology before) {
        this.definitionSet = definitionSet;
        this.changes = catalog.changes();
        Map<Identity, ProbeNode> earlier = new HashMap<>();
        if (before != null) {
            before.nodes.values().forEach(node -> earlier.put(Identity.of(node), node));
        }
        root = add(ProbeDefinition.ROOT, new Identity(Level.JVM, ProbeDefinition.ROOT, null), earlier);
        for (Domain domain : definitionSet.of(Domain.class)) {
            add(domain.name(), new Identity(Level.DOMAIN, domain.name(), null), earlier);
        }
        for (ProbeDefinition probe : definitionSet.of(ProbeDefinition.class)) {
            Level level = probe.attribute() == null ? Level.COMPOSITE : Level.MBEAN;
            declare(add(probe.name(), new Identity(level, probe.name(), null), earlier), probe);
        }
        List<ProbeNode> resources = new ArrayList<>();
        for (String name : ProbeDefinition.RESOURCES) {
            ProbeNode node = add(free(name, "@jvm"), new Identity(Level.RESOURCE, name, null), earlier);
            node.sensor = node.sensor == null ? Resources.sensor(name) : node.sensor;
            resources.add(node);
        }
        new TreeMap<>(catalog.probes()).forEach((name, probe) -> addPool(name, probe, earlier));
        definitionSet
                .of(ProbeDefinition.class)
                .forEach(probe -> probe.children().forEach(child -> publishPoolsIn(child.text())));
        long published = pools.stream().filter(ProbeNode::published).count();
        for (ProbeNode pool : pools) {
            if (!pool.published && (published < MOST_PUBLISHED || isOfInterest(Objects.requireNonNull(pool.pool)))) {
                pool.published = true;
                published++;
            }
            if (pool.published) {
                addParts(pool, earlier);
            }
        }
        definitionSet.of(Domain.class).forEach(this::link);
        nodes.values().stream()
                .filter(node -> node.level == Level.DOMAIN && parents(node).isEmpty())
                .forEach(domain -> link(root, domain));
        pools.forEach(pool -> link(root, pool));
        resources.forEach(resource -> link(root, resource));
        definitionSet.of(ProbeDefinition.class).forEach(this::link);
        List<ProbeNode> onlyRoot = List.of(root);
        children.replaceAll((node, list) -> List.copyOf(list));
        parents.replaceAll((node, list) -> list.equals(onlyRoot) ? onlyRoot : List.copyOf(list));
    }

    private ProbeNode add(String id, Identity identity, Map<Identity, ProbeNode> earlier) {
        ProbeNode old = earlier.get(identity);
        ProbeNode node = old != null ? old : new ProbeNode(identity.level, identity.name, identity.architecture);
        nodes.put(id, node);
        return node;
    }

    private String free(String name, String suffix) {
        return nodes.containsKey(name) ? name + suffix : name;
    }

    private static void declare(ProbeNode node, ProbeDefinition probe) {
        ProbeDefinition old = node.definition;
        ProbeDefinition.Attribute attribute = probe.attribute();
        if (attribute != null && (old == null || !attribute.equals(old.attribute()))) {
            node.sensor = ResourceLimits.MANAGED ? new AttributeSensor(attribute) : Map::of;
        }
        node.definition = probe;
    }

    private void addPool(String name, PoolProbe probe, Map<Identity, ProbeNode> earlier) {
        ProbeNode node = add(free(name, "@pool"), new Identity(Level.POOL, name, null), earlier);
        node.pool = probe;
        pools.add(node);
    }

    private static boolean isOfInterest(PoolProbe pool) {
        return pool.hasHadIncident()
                || pool.architectures().size() > 1
                || !pool.endpoints().all().isEmpty();
    }

    /** Returns whether any was not yet published. Their parts are in the next topology. */
    boolean publishPoolsIn(String path) {
        boolean any = false;
        for (String step : path.strip().split("/", -1)) {
            ProbeNode pool = pool(step.replaceFirst("@.*", ""));
            if (pool != null && !pool.published) {
                pool.published = true;
                any = true;
            }
        }
        return any;
    }

    private void addParts(ProbeNode node, Map<Identity, ProbeNode> earlier) {
        PoolProbe probe = Objects.requireNonNull(node.pool);
        for (Architecture architecture : probe.architectures()) {
            ProbeNode part = add(
                    id(node.name, architecture), new Identity(Level.ARCHITECTURE, node.name, architecture), earlier);
            part.pool = probe;
            link(node, part);
        }
        for (EndpointProbe endpoint : probe.endpoints().all()) {
            ProbeNode part = add(endpoint.id(), new Identity(Level.ENDPOINT, endpoint.id(), null), earlier);
            part.pool = probe;
            part.endpoint = endpoint;
            link(node, part);
        }
    }

    private void link(Domain domain) {
        ProbeNode node = require(domain.name());
        definitionSet.subdomains(domain).stream().distinct().forEach(inner -> link(node, require(inner.name())));
        pools.stream()
                .filter(pool -> definitionSet.holdsDirectly(domain, nameOf(pool)))
                .forEach(pool -> link(node, pool));
    }

    private void link(ProbeDefinition probe) {
        ProbeNode node = require(probe.name());
        Set<ProbeNode> found = new LinkedHashSet<>();
        for (Glob child : probe.children()) {
            ProbeNode named = nodes.get(child.text());
            if (named != null) {
                found.add(named);
            } else if (child.isLiteral()) {
                missing.computeIfAbsent(node, unused -> new ArrayList<>()).add(child.text());
            } else {
                pools.stream().filter(pool -> child.covers(nameOf(pool))).forEach(found::add);
            }
        }
        found.forEach(child -> link(node, child));
    }

    private static PoolName nameOf(ProbeNode pool) {
        return Objects.requireNonNull(pool.pool).pool().name();
    }

    private void link(ProbeNode parent, ProbeNode child) {
        children.computeIfAbsent(parent, unused -> new ArrayList<>(1)).add(child);
        parents.computeIfAbsent(child, unused -> new ArrayList<>(1)).add(parent);
    }

    private ProbeNode require(String id) {
        return Objects.requireNonNull(nodes.get(id));
    }

    public Map<String, ProbeNode> nodes() {
        return Collections.unmodifiableMap(nodes);
    }

    /** In the order of their names. */
    List<ProbeNode> pools() {
        return pools;
    }

    @Nullable
    ProbeNode pool(String name) {
        ProbeNode node = nodes.get(name);
        return node != null && node.level == Level.POOL ? node : nodes.get(name + "@pool");
    }

    /** For a node that has gone, its name. */
    public String id(ProbeNode node) {
        if (node.architecture != null) {
            String id = id(node.name, node.architecture);
            return nodes.get(id) == node ? id : node.name;
        }
        if (nodes.get(node.name) == node) {
            return node.name;
        }
        String aside = node.name + (node.level == Level.POOL ? "@pool" : "@jvm");
        return nodes.get(aside) == node ? aside : node.name;
    }

    private static String id(String pool, Architecture architecture) {
        return pool + "@" + architecture;
    }

    public List<ProbeNode> children(ProbeNode node) {
        return children.getOrDefault(node, List.of());
    }

    public List<ProbeNode> parents(ProbeNode node) {
        return parents.getOrDefault(node, List.of());
    }

    /** The children that it names, and that are not there. */
    public List<String> missing(ProbeNode node) {
        return missing.getOrDefault(node, List.of());
    }

    /** The node and all below it, each once, children before their parents. */
    Set<ProbeNode> downFrom(ProbeNode node) {
        return reach(node, this::children, new LinkedHashSet<>());
    }

    Set<ProbeNode> upFrom(ProbeNode node) {
        return reach(node, this::parents, new LinkedHashSet<>());
    }

    private static Set<ProbeNode> reach(
            ProbeNode node, Function<ProbeNode, List<ProbeNode>> next, Set<ProbeNode> found) {
        if (!found.contains(node)) {
            next.apply(node).forEach(each -> reach(each, next, found));
            found.add(node);
        }
        return found;
    }

    /** By an id, or by ids between slashes, each a child of the one before. Below a pool, {@code DTC} is short for its probe. */
    public ProbeNode find(String path) {
        ProbeNode node = null;
        for (String step : path.strip().replaceAll("^/|/$", "").split("/", -1)) {
            Map<String, ProbeNode> choices = node == null ? nodes : new LinkedHashMap<>();
            if (node != null) {
                for (ProbeNode child : children(node)) {
                    choices.put(id(child), child);
                    choices.putIfAbsent(child.architecture == null ? child.name : child.architecture.name(), child);
                }
            }
            ProbeNode next = choices.get(step);
            if (next == null) {
                throw Refusal.KNOWN_TARGET.because("there is no probe " + Text.quote(step)
                        + (node == null ? "" : " below " + id(node)) + Spelling.hint(step, choices.keySet()));
            }
            node = next;
        }
        return Objects.requireNonNull(node);
    }
}
