package io.safca.loop;

import io.safca.action.Actions;
import io.safca.blind.BlindSpots;
import io.safca.export.FlightEvents;
import io.safca.feed.RuleFeed;
import io.safca.incident.Incidents;
import io.safca.jmx.AgentComponents;
import io.safca.jmx.FleetStanding;
import io.safca.plugin.PolicyJar;
import io.safca.policy.planner.Planner;
import io.safca.pool.IdlePools;
import io.safca.probe.PoolCatalog;
import io.safca.probe.graph.ProbeGraph;
import io.safca.protocol.Nanos;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.ReconfigFixture;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.Constraints;
import io.safca.reconfig.transaction.AmendmentStore;
import io.safca.reconfig.transaction.Transactions;
import io.safca.rule.RuleRegistry;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/** The loop's parts, over pools that have no threads. */
abstract class LoopFixture {
    static final Logger LOG = NOPLogger.NOP_LOGGER;

    final IdlePools pools = new IdlePools(pool -> {});
    final PoolCatalog catalog = new PoolCatalog();
    final AgentComponents agent;
    final Cycle.Parts parts;
    volatile Runnable asACycleStarts = () -> {};

    LoopFixture(String options) {
        EventLog events = new EventLog();
        Reconfigurer reconfigurer = new Reconfigurer(
                ReconfigFixture.configuration(options),
                (settings, capacity) -> {
                    asACycleStarts.run();
                    return Planner.opening(settings, capacity);
                },
                new Constraints((pool, standing, architecture) -> variable -> null),
                events);
        Transactions transactions =
                new Transactions(reconfigurer, AmendmentStore.NONE, events, catalog::pools, () -> {});
        ProbeGraph probes = new ProbeGraph(catalog, reconfigurer::definitionSet, Nanos.SECOND);
        RuleRegistry registry =
                new RuleRegistry(new Actions(reconfigurer, transactions, events, LOG, null, 0, () -> {}));
        agent = new AgentComponents(
                "test",
                catalog,
                probes,
                reconfigurer,
                transactions,
                registry,
                null,
                events,
                new Incidents(events, null),
                new BlindSpots(line -> {}),
                pools.all().budget(),
                new FleetStanding(reconfigurer, transactions),
                () -> {});
        RuleFeed rules = new RuleFeed(pools.all(), reconfigurer, catalog, probes, events, registry, Nanos.SECOND);
        parts = new Cycle.Parts(
                agent,
                rules,
                new FlightEvents(),
                new PolicyJar(),
                new InclusionAdvice(new EventLog()),
                () -> {},
                Nanos.SECOND);
    }
}
