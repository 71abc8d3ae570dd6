package io.safca.jmx;

import io.safca.blind.BlindSpots;
import io.safca.incident.Incidents;
import io.safca.pool.limit.Budget;
import io.safca.probe.PoolCatalog;
import io.safca.probe.graph.ProbeGraph;
import io.safca.protocol.config.Reloader;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.transaction.Transactions;
import io.safca.rule.RuleRegistry;
import org.jspecify.annotations.Nullable;

/**
 * The parts of the agent that its MBeans show and change.
 *
 * @param reloader null if there is no configuration file
 * @param ruleEnabled makes the sources of events follow
 */
public record AgentComponents(
        String version,
        PoolCatalog catalog,
        ProbeGraph probes,
        Reconfigurer reconfigurer,
        Transactions transactions,
        RuleRegistry rules,
        @Nullable Reloader reloader,
        EventLog events,
        Incidents incidents,
        BlindSpots blindSpots,
        Budget budget,
        FleetStanding standing,
        Runnable ruleEnabled) {}
