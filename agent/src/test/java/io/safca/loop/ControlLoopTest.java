package io.safca.loop;

import static io.safca.pool.Woven.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.action.Actions;
import io.safca.export.FlightEvents;
import io.safca.export.Metrics;
import io.safca.feed.RuleFeed;
import io.safca.jmx.AgentComponents;
import io.safca.jmx.Publisher;
import io.safca.jmx.Snapshots;
import io.safca.model.Verdict;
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
import io.safca.reconfig.transaction.Store;
import io.safca.reconfig.transaction.Transactions;
import io.safca.rule.RuleRegistry;
import io.safca.thread.AgentThreads;
import java.lang.reflect.Proxy;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/** A real loop over pools with no threads, in which a test can make the start of a cycle fail or hang. */
class ControlLoopTest {
    private static final Logger LOG = NOPLogger.NOP_LOGGER;

    private final IdlePools pools = new IdlePools(pool -> {});
    private final PoolCatalog catalog = new PoolCatalog();
    private final MBeanServer server = MBeanServerFactory.newMBeanServer();
    private final AgentComponents agent;
    private volatile Runnable asACycleStarts = () -> {};

    ControlLoopTest() {
        EventLog events = new EventLog();
        Reconfigurer reconfigurer = new Reconfigurer(
                ReconfigFixture.configuration(""),
                (settings, capacity) -> {
                    asACycleStarts.run();
                    return Planner.opening(settings, capacity);
                },
                new Constraints((pool, standing, architecture) -> variable -> null),
                events);
        Transactions transactions = new Transactions(reconfigurer, Store.NONE, events, catalog::pools, () -> {});
        ProbeGraph probes = new ProbeGraph(catalog, reconfigurer::definitionSet, Nanos.SECOND);
        RuleRegistry book = new RuleRegistry(new Actions(reconfigurer, transactions, events, LOG, null, 0, () -> {}));
        agent = new AgentComponents(
                "test",
                catalog,
                probes,
                reconfigurer,
                transactions,
                book,
                null,
                events,
                pools.all().budget(),
                () -> {});
        RuleFeed rules = new RuleFeed(pools.all(), reconfigurer, catalog, probes, events, book, Nanos.SECOND);
        Cycle.Parts parts = new Cycle.Parts(
                agent,
                rules,
                new FlightEvents(),
                new PolicyJar(),
                new InclusionAdvice(new EventLog()),
                () -> {},
                Nanos.SECOND);
        AgentThreads.daemon("test-loop", new ControlLoop(pools.all(), parts, LOG))
                .start();
    }

    @Test
    void poolsWhoseCyclesCannotBeMadeAtFirstAreNotLost() {
        AtomicInteger failures = new AtomicInteger(3);
        asACycleStarts = () -> {
            if (failures.getAndDecrement() > 0) {
                throw new OutOfMemoryError("made up");
            }
        };
        pools.open("orders");
        pools.open("billing");
        pools.open("reports");

        await().untilAsserted(() -> assertThat(catalog.names()).containsOnly("orders", "billing", "reports"));
        assertThat(failures.get()).isNotPositive();
    }

    @Test
    void anMBeanThatCannotBeRegisteredAtFirstIsNotLost() throws JMException {
        AtomicInteger failures = new AtomicInteger(1);
        MBeanServer failing = (MBeanServer) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {MBeanServer.class}, (self, method, arguments) -> {
                    if (method.getName().equals("registerMBean")
                            && arguments[1].toString().contains("type=Pool")
                            && failures.getAndDecrement() > 0) {
                        throw new OutOfMemoryError("made up");
                    }
                    return method.invoke(server, arguments);
                });
        Publisher.publish(failing, agent, LOG);
        pools.open("orders");

        await().until(() -> server.isRegistered(new ObjectName("safca:type=Pool,name=orders")));
        assertThat(failures.get()).isNegative();
    }

    @Test
    void aPauseOfTheLoopWhileItIsNotParkedIsNoticed() {
        long[] resumedAt = {Nanos.NEVER};
        asACycleStarts = () -> {
            long until = Nanos.now() + 50 * Nanos.MILLI;
            await().until(() -> Nanos.now() > until);
            resumedAt[0] = until;
        };
        pools.open("orders");

        await().until(() -> catalog.get("orders") != null);
        assertThat(catalog.jvm().heartbeat().pausedAt()).isGreaterThan(resumedAt[0]);
    }

    @Test
    void everyReaderSeesAStallUntilItIsOver() throws JMException {
        ObjectName orders = new ObjectName("safca:type=Pool,name=orders");
        ObjectName manager = new ObjectName("safca:type=Manager");
        Publisher.publish(server, agent, LOG);
        pools.open("orders");
        await().until(() -> server.isRegistered(orders));
        Semaphore release = new Semaphore(0);
        catalog.onChange(() -> {
            catalog.onChange(() -> {});
            release.acquireUninterruptibly();
        });
        try {
            pools.open("billing");

            await().until(() -> server.getAttribute(orders, "Verdict").equals("UNKNOWN"));
            assertThat((Double) server.getAttribute(manager, "LoopStalledSeconds"))
                    .isGreaterThanOrEqualTo(5);
            assertThat((String) server.invoke(orders, "explain", null, null))
                    .startsWith("orders is UNKNOWN: the agent's control loop has been stalled for");
            assertThat(Metrics.scrape(new Snapshots(agent).withoutTimes()))
                    .containsPattern("\nsafca_loop_stalled_seconds [1-9]")
                    .contains("safca_pool_verdict{pool=\"orders\",verdict=\"UNKNOWN\"} 1")
                    .contains("safca_pool_verdict{pool=\"orders\",verdict=\"IDLE\"} 0");
        } finally {
            release.release();
        }
        await().until(() -> server.getAttribute(manager, "LoopStalledSeconds").equals(0.0));
        assertThat(catalog.get("orders").assessment().verdict()).isEqualTo(Verdict.IDLE);
    }
}
