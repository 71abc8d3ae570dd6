package io.safca.probe.graph;

import io.safca.probe.EndpointProbe;
import io.safca.probe.PoolProbe;
import io.safca.protocol.definition.ProbeDefinition;
import io.safca.protocol.definition.ProbeDefinition.Aggregator;
import io.safca.protocol.definition.ProbeDefinition.Schedule;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import org.jspecify.annotations.Nullable;

/**
 * One probe of the graph, basic or composite. It outlasts changes to the {@link Topology}, which says where it stands. What
 * it holds back is only what it shows and passes up: the loop reads the pool below, so no command stops a policy.
 */
public final class ProbeNode {
    private static final Schedule LIVE = new Schedule.Live();

    final Level level;

    /** The pool's name for a pool or its architecture, and otherwise the probe's own. */
    final String name;

    final @Nullable Architecture architecture;

    /** Null but for a declared probe. */
    volatile @Nullable ProbeDefinition definition;

    volatile @Nullable Sensor sensor;

    /** The last probe with the pool's name, for a reader that comes as the name is dropped. */
    volatile @Nullable PoolProbe pool;

    /** Null but for an endpoint. */
    volatile @Nullable EndpointProbe endpoint;

    /** Whether it has an MBean. Only a pool's can be without: see {@link Topology}. It never turns false again. */
    volatile boolean published;

    /** The counts of the pools that were below it and have gone. */
    volatile Counts carried = Counts.NONE;

    /** The rest is written under the graph's command lock. */
    volatile ProbeState state = ProbeState.STARTED;

    /** What it shows while it is not live: paused, stopped, or between two renewals. */
    volatile @Nullable Reading held;

    volatile long renewals;
    long renewedAt;
    long eventsAtRenewal;

    /** What a probe is of. */
    public enum Level {
        JVM,
        DOMAIN,
        POOL,
        ARCHITECTURE,
        ENDPOINT,
        RESOURCE,
        MBEAN,
        COMPOSITE
    }

    ProbeNode(Level level, String name, @Nullable Architecture architecture) {
        this.level = level;
        this.published = level != Level.POOL;
        this.name = name;
        this.architecture = architecture;
    }

    public Level level() {
        return level;
    }

    public boolean published() {
        return published;
    }

    public Aggregator aggregator() {
        ProbeDefinition declared = definition;
        return declared == null ? Aggregator.MERGE : declared.aggregator();
    }

    public @Nullable String filter() {
        ProbeDefinition declared = definition;
        return declared == null ? null : declared.filter();
    }

    public Schedule schedule() {
        ProbeDefinition declared = definition;
        return declared == null ? LIVE : declared.schedule();
    }

    public long renewals() {
        return renewals;
    }
}
