package io.safca.probe.graph;

import io.safca.probe.PoolCatalog;
import io.safca.probe.PoolProbe;
import io.safca.protocol.state.Outline;
import io.safca.protocol.state.Severity;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One topology, as an {@link Outline} reads it. It merges no pool's figures, which would take long with thousands. */
public record OutlinedGraph(ProbeGraph graph, Topology topology, PoolCatalog catalog)
        implements Outline.Graph<ProbeNode> {
    @Override
    public Collection<ProbeNode> all() {
        return topology.nodes().values();
    }

    @Override
    public List<ProbeNode> children(ProbeNode probe) {
        return topology.children(probe);
    }

    @Override
    public List<ProbeNode> parents(ProbeNode probe) {
        return topology.parents(probe);
    }

    @Override
    public String id(ProbeNode probe) {
        return topology.id(probe);
    }

    @Override
    public String level(ProbeNode probe) {
        return probe.level.name();
    }

    @Override
    public String state(ProbeNode probe) {
        boolean derived = probe.sensor != null || probe.definition != null;
        return (derived ? graph.read(probe).state() : probe.state).name();
    }

    @Override
    public String problem(ProbeNode probe) {
        return graph.problem(probe);
    }

    @Override
    public String pool(ProbeNode probe) {
        PoolProbe pool = probe.pool;
        return pool == null ? "" : pool.pool().name().toString();
    }

    @Override
    public @Nullable Severity severity(ProbeNode probe) {
        PoolProbe last = probe.pool;
        if (last == null || probe.level != ProbeNode.Level.POOL) {
            return null;
        }
        PoolProbe pool = Objects.requireNonNullElse(catalog.get(probe.name), last);
        return Severity.of(
                pool.assessment().verdict(),
                () -> PoolProbe.quickView(pool.pool(), pool).gauges());
    }
}
