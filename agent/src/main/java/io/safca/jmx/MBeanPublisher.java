package io.safca.jmx;

import io.safca.probe.EndpointProbe;
import io.safca.probe.PoolProbe;
import io.safca.probe.graph.ProbeNode;
import io.safca.protocol.Nanos;
import io.safca.protocol.mbean.DescribedBean;
import io.safca.protocol.mbean.EndpointMXBean;
import io.safca.protocol.mbean.FleetMXBean;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.PoolMXBean;
import io.safca.protocol.mbean.ProbeMXBean;
import io.safca.protocol.mbean.RuleMXBean;
import io.safca.rule.ActiveRule;
import io.safca.thread.BackgroundTask;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.slf4j.Logger;

/** Keeps an MBean for each pool, endpoint, probe and rule. Registering runs other people's listeners, so it is a background task. */
public final class MBeanPublisher {
    private static final long LONGEST_WAIT = 2 * Nanos.SECOND;

    private final MBeanServer server;
    private final AgentComponents agent;
    private final Logger log;
    private final BackgroundTask task = new BackgroundTask(this::update);
    private final Queue<CountDownLatch> waiting = new ConcurrentLinkedQueue<>();
    private final Runnable publishNow = this::awaitUpdate;

    /** Guarded by this: for each type, the names that have an MBean, and what tells whether that is still the right one. */
    private final Map<MBeanType, Map<String, Object>> published = new EnumMap<>(MBeanType.class);

    private MBeanPublisher(MBeanServer server, AgentComponents agent, Logger log) {
        this.server = server;
        this.agent = agent;
        this.log = log;
    }

    /** The Manager comes last, so that a client that finds it finds the rest too. */
    public static void publish(MBeanServer server, AgentComponents agent, Logger log) throws JMException {
        MBeanPublisher publisher = new MBeanPublisher(server, agent, log);
        agent.catalog().onChange(publisher.task::request);
        publisher.update();
        server.registerMBean(
                new DescribedBean(new FleetBean(agent), FleetMXBean.class),
                new ObjectName(MBeanType.FLEET.objectName()));
        ObjectName name = new ObjectName(MBeanType.MANAGER.objectName());
        NotifyingManager manager =
                new NotifyingManager(new ManagerBean(agent, publisher.publishNow, new SnapshotTaker(agent)), name);
        agent.events().subscribe(manager::send);
        server.registerMBean(manager, name);
    }

    /** So that whoever has defined something finds its MBean at once. */
    private void awaitUpdate() {
        CountDownLatch done = new CountDownLatch(1);
        waiting.add(done);
        task.request();
        try {
            var unused = done.await(LONGEST_WAIT, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A pool's probes come before the pool, so that whoever finds that finds them. */
    private synchronized void update() {
        List<CountDownLatch> served = List.copyOf(waiting);
        long changes = agent.catalog().changes();
        Map<String, PoolProbe> pools = agent.catalog().probes();
        Map<String, ProbeNode> probes = new HashMap<>(agent.probes().topology().nodes());
        probes.values().removeIf(node -> !node.published());
        keep(
                MBeanType.PROBE,
                probes,
                node -> true,
                (id, node) -> new CompactBean<>(new ProbeBean(id, node, agent, publishNow), ProbeMXBean.class));
        Map<String, EndpointProbe> endpoints = new HashMap<>();
        pools.values().forEach(pool -> pool.endpoints().all().forEach(each -> endpoints.put(each.id(), each)));
        keep(
                MBeanType.ENDPOINT,
                endpoints,
                probe -> probe,
                (id, probe) -> new CompactBean<>(new EndpointBean(probe, agent), EndpointMXBean.class));
        keep(
                MBeanType.POOL,
                pools,
                probe -> true,
                (name, probe) -> new CompactBean<>(new PoolBean(name, probe, agent), PoolMXBean.class));
        Map<String, ActiveRule> rules = new HashMap<>();
        agent.rules().rules().forEach(rule -> rules.put(rule.rule().name(), rule));
        keep(
                MBeanType.RULE,
                rules,
                rule -> rule,
                (name, rule) -> new CompactBean<>(new RuleBean(rule, agent), RuleMXBean.class));
        agent.catalog().followed(changes);
        waiting.removeAll(served);
        served.forEach(CountDownLatch::countDown);
    }

    private <T> void keep(
            MBeanType type, Map<String, T> wanted, Function<T, Object> version, BiFunction<String, T, Object> bean) {
        Map<String, Object> have = published.computeIfAbsent(type, unused -> new HashMap<>());
        have.entrySet().removeIf(each -> {
            T now = wanted.get(each.getKey());
            return (now == null || !version.apply(now).equals(each.getValue())) && withdraw(type, each.getKey());
        });
        wanted.forEach((name, thing) -> {
            if (!have.containsKey(name)) {
                try {
                    server.registerMBean(bean.apply(name, thing), new ObjectName(type.objectName(name)));
                } catch (JMException | RuntimeException e) {
                    log.warn("{} {} has no MBean: {}", type, name, e.toString());
                }
                have.put(name, version.apply(thing)); // Not after an error, which may pass.
            }
        });
    }

    private boolean withdraw(MBeanType type, String name) {
        try {
            server.unregisterMBean(new ObjectName(type.objectName(name)));
        } catch (InstanceNotFoundException e) {
            // Someone else has removed it.
        } catch (JMException e) {
            log.warn("The MBean of {} {} stays: {}", type, name, e.toString());
        }
        return true;
    }
}
