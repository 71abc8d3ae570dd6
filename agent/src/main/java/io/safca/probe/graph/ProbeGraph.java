package io.safca.probe.graph;

import io.safca.probe.PoolCatalog;
import io.safca.probe.Probe;
import io.safca.probe.graph.ProbeNode.Level;
import io.safca.protocol.Nanos;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.definition.ProbeDefinition;
import io.safca.protocol.definition.ProbeDefinition.Schedule;
import io.safca.protocol.state.Counts;
import io.safca.thread.SerialExecutor;
import io.safca.thread.Ticker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All the probes. A live one is worked out as it is read, so a graph that nobody reads costs nothing; a thread runs only while
 * a probe has a schedule or polls an MBean. Commands and renewals, which write what a probe holds, take turns on one monitor.
 */
public final class ProbeGraph {
    private static final long LOOK_FOR_EVENTS = 50 * Nanos.MILLI;

    private final PoolCatalog catalog;
    private final Supplier<DefinitionSet> definitionSet;
    private final long interval;
    private final Object commandLock = new Object();
    private final SerialExecutor commands = new SerialExecutor(256);
    private final Ticker ticker = new Ticker(() -> tick(Nanos.now()));
    private volatile @Nullable Topology topology;

    /** Guarded by the command lock. */
    private long polledAt = -Nanos.NEVER;

    private final Map<ProbeNode, ProbeDefinition> renewedFor = new HashMap<>();

    public ProbeGraph(PoolCatalog catalog, Supplier<DefinitionSet> definitionSet, long interval) {
        this.catalog = catalog;
        this.definitionSet = definitionSet;
        this.interval = interval;
    }

    /** As it is now. */
    public Topology topology() {
        Topology known = topology;
        return known != null && isCurrent(known) ? known : rebuild();
    }

    /** The id of the probe at that path. The pools on the path have their probes from now on. */
    public String find(String path) {
        var unused = publishPoolsIn(path);
        Topology now = topology();
        return now.id(now.find(path));
    }

    /** Returns whether a pool on the path had no probes of its own until now. */
    public boolean publishPoolsIn(String path) {
        boolean any = topology().publishPoolsIn(path);
        if (any) {
            catalog.changed();
        }
        return any;
    }

    private boolean isCurrent(Topology known) {
        return known.changes == catalog.changes() && known.definitionSet == definitionSet.get();
    }

    private synchronized Topology rebuild() {
        Topology old = topology;
        if (old != null && isCurrent(old)) {
            return old;
        }
        Topology fresh = new Topology(catalog, definitionSet.get(), old);
        if (old != null) {
            old.pools().forEach(gone -> {
                if (fresh.pool(gone.name) == null) {
                    Counts counts = Objects.requireNonNull(gone.pool).counts();
                    old.upFrom(gone).forEach(above -> above.carried = above.carried.plus(counts));
                }
            });
        }
        topology = fresh;
        return fresh;
    }

    /** The definitions have changed. */
    public void redefined() {
        if (topology != null || !definitionSet.get().of(ProbeDefinition.class).isEmpty()) {
            ticker.start();
        }
    }

    public Reading read(ProbeNode node) {
        return new GraphTraversal(topology(), catalog, /* freezes= */ false).shown(node);
    }

    /** The measurements in its {@link #read}ing. Those of the root need no walk of the graph. */
    public Probe total(ProbeNode node) {
        GraphTraversal traversal = new GraphTraversal(topology(), catalog, /* freezes= */ false);
        return node.level == Level.JVM && node.held == null
                ? traversal.wholeJvm()
                : traversal.shown(node).total();
    }

    /** Why a probe has no values, or fewer than it might; empty if nothing is amiss. */
    public String problem(ProbeNode node) {
        Sensor sensor = node.sensor;
        List<String> missing = topology().missing(node);
        return sensor != null
                ? sensor.problem()
                : missing.isEmpty() ? "" : "there is no probe " + String.join(", ", missing);
    }

    /** The {@link Reading#value} of each declared probe and resource. It is NaN where there is none. */
    public Map<String, Double> values() {
        Topology now = topology();
        GraphTraversal traversal = new GraphTraversal(now, catalog, /* freezes= */ false);
        Map<String, Double> values = new HashMap<>();
        now.nodes().forEach((id, node) -> {
            if (node.definition != null || node.level == Level.RESOURCE) {
                values.put(id, traversal.shown(node).value());
            }
        });
        return values;
    }

    /** Sends a command down from a probe, and returns at once. Commands are carried out in the order in which they came. */
    public void command(ProbeNode from, ProbeState.Command command) {
        if (!commands.offer(() -> carryOut(from, command))) {
            throw new IllegalArgumentException("too many commands to probes are waiting; try again");
        }
    }

    void carryOut(ProbeNode from, ProbeState.Command command) {
        synchronized (commandLock) {
            Topology now = topology();
            GraphTraversal traversal = new GraphTraversal(now, catalog, /* freezes= */ true);
            for (ProbeNode node : now.downFrom(from)) {
                ProbeState next = command.after(node.state);
                if (next != node.state) {
                    node.held = switch (next) {
                        case STARTED -> null;
                        case PAUSED -> traversal.shown(node).in(next);
                        default -> traversal.shown(node).emptied(next);
                    };
                    node.state = next;
                    renewedFor.remove(node);
                }
            }
        }
        ticker.start();
    }

    /** Renews the probes that are due, and returns how long it is until the next look. */
    long tick(long now) {
        synchronized (commandLock) {
            Topology graph = topology();
            boolean polls = now - polledAt >= interval;
            polledAt = polls ? now : polledAt;
            Set<ProbeNode> declared = new LinkedHashSet<>();
            graph.nodes().values().stream()
                    .filter(node -> node.definition != null)
                    .forEach(node -> declared.addAll(graph.downFrom(node)));
            declared.removeIf(node -> node.definition == null || node.state != ProbeState.STARTED);
            renewedFor.keySet().retainAll(declared);
            long wait = Nanos.NEVER;
            for (ProbeNode node : declared) {
                ProbeDefinition definition = Objects.requireNonNull(node.definition);
                boolean fresh = !definition.equals(renewedFor.put(node, definition));
                if (node.level == Level.MBEAN) {
                    if (polls || fresh) {
                        Objects.requireNonNull(node.sensor).poll();
                    }
                    wait = Math.min(wait, polledAt + interval - now);
                }
                wait = Math.min(wait, renewIfDue(graph, node, fresh, now));
            }
            return wait;
        }
    }

    private long renewIfDue(Topology graph, ProbeNode node, boolean fresh, long now) {
        Schedule schedule = node.schedule();
        if (schedule instanceof Schedule.Timer timer) {
            Reading held = node.held;
            if (fresh || now - node.renewedAt >= timer.period() || (held != null && isFirstAnswer(node, held))) {
                renew(graph, node, now);
            }
            return node.renewedAt + timer.period() - now;
        }
        if (schedule instanceof Schedule.Events every) {
            long events = eventsBelow(graph, node, now);
            if (fresh || events < node.eventsAtRenewal || events - node.eventsAtRenewal >= every.count()) {
                node.eventsAtRenewal = events;
                renew(graph, node, now);
            }
            return LOOK_FOR_EVENTS;
        }
        node.held = null;
        return Nanos.NEVER;
    }

    /** A probe of an MBean is first renewed before the MBean has answered, and should not be empty for a whole period. */
    private static boolean isFirstAnswer(ProbeNode node, Reading held) {
        Sensor sensor = node.sensor;
        return sensor != null
                && held.state() == ProbeState.MISSING
                && !sensor.read().isEmpty();
    }

    private void renew(Topology graph, ProbeNode node, long now) {
        node.held = new GraphTraversal(graph, catalog, /* freezes= */ true).fresh(node);
        node.renewedAt = now;
        node.renewals = node.renewals() + 1;
    }

    /** An event is a task that ends, a scheduled probe's renewal, or an interval of a resource or an MBean. */
    private long eventsBelow(Topology graph, ProbeNode top, long now) {
        GraphTraversal traversal = new GraphTraversal(graph, catalog, /* freezes= */ false);
        Set<ProbeNode> seen = new HashSet<>();
        Deque<ProbeNode> open = new ArrayDeque<>(graph.children(top));
        long events = top.sensor == null ? 0 : now / interval;
        for (ProbeNode node = open.poll(); node != null; node = open.poll()) {
            if (!seen.add(node)) {
                continue;
            }
            if (!(node.schedule() instanceof Schedule.Live)) {
                events += node.renewals();
            } else if (node.pool != null) {
                events += traversal.shown(node).total().counts().completed();
            } else if (node.state == ProbeState.STARTED) {
                events += node.sensor == null ? 0 : now / interval;
                open.addAll(graph.children(node));
            }
        }
        return events;
    }
}
