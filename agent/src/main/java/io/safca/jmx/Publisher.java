package io.safca.jmx;

import io.safca.pool.SerialChore;
import io.safca.probe.JvmProbe;
import io.safca.probe.PoolProbe;
import java.util.HashSet;
import java.util.Set;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.slf4j.Logger;

/** Registers the MBeans, and keeps one for each name in the catalog. Registering runs other people's listeners, so it is a chore. */
public final class Publisher {
    private final MBeanServer server;
    private final Backstage agent;
    private final Logger log;
    private final Set<String> published = new HashSet<>();

    private Publisher(MBeanServer server, Backstage agent, Logger log) {
        this.server = server;
        this.agent = agent;
        this.log = log;
    }

    /** The Manager comes last, so that a client that finds it finds the pools too. */
    public static void publish(MBeanServer server, Backstage agent, Logger log) throws JMException {
        Publisher publisher = new Publisher(server, agent, log);
        SerialChore update = new SerialChore(publisher::update);
        agent.catalog().onChange(update::request);
        publisher.update();
        server.registerMBean(
                new DescribedBean(new JvmBean(agent.catalog()), ProbeMXBean.class), name("Probe", JvmProbe.ID));
        ObjectName name = new ObjectName("safca:type=Manager");
        NotifyingManager manager = new NotifyingManager(agent, name);
        agent.events().subscribe(manager::send);
        server.registerMBean(manager, name);
    }

    private synchronized void update() {
        published.removeIf(pool -> agent.catalog().get(pool) == null && withdraw(pool));
        for (String pool : agent.catalog().names()) {
            PoolProbe probe = agent.catalog().get(pool);
            if (probe != null && published.add(pool)) {
                try {
                    server.registerMBean(
                            new DescribedBean(new PoolBean(pool, probe, agent), PoolMXBean.class), name("Pool", pool));
                } catch (JMException e) {
                    log.warn("Pool {} has no MBean: {}", pool, e.toString());
                }
            }
        }
    }

    private boolean withdraw(String pool) {
        try {
            server.unregisterMBean(name("Pool", pool));
        } catch (InstanceNotFoundException e) {
            // Someone else has removed it.
        } catch (JMException e) {
            log.warn("The MBean of pool {} stays: {}", pool, e.toString());
        }
        return true;
    }

    private static ObjectName name(String type, String name) throws MalformedObjectNameException {
        return new ObjectName("safca:type=" + type + ",name=" + name);
    }
}
