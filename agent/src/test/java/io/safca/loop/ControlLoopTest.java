package io.safca.loop;

import static io.safca.pool.WovenJvm.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.http.metrics.Metrics;
import io.safca.jmx.MBeanPublisher;
import io.safca.jmx.SnapshotTaker;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Verdict;
import io.safca.thread.AgentThreads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** A real loop over pools with no threads, in which a test can make the start of a cycle fail or hang. */
class ControlLoopTest extends LoopFixture {
    private final MBeanServer server = MBeanServerFactory.newMBeanServer();

    ControlLoopTest() {
        super("");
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
        MBeanPublisher.publish(failing, agent, LOG);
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
    void everyReaderSeesAStallUntilItIsOver() throws JMException, IOException {
        ObjectName orders = new ObjectName("safca:type=Pool,name=orders");
        ObjectName manager = new ObjectName("safca:type=Manager");
        MBeanPublisher.publish(server, agent, LOG);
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
            ByteArrayOutputStream scrape = new ByteArrayOutputStream();
            Metrics.scrape(new SnapshotTaker(agent).withoutTimes()).writeTo(scrape);
            assertThat(scrape.toString(UTF_8))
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
