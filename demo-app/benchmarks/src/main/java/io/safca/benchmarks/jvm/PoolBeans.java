package io.safca.benchmarks.jvm;

import io.safca.protocol.definition.Measure;
import io.safca.protocol.mbean.MBeanType;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** The agent's pool MBeans, as the measured JVM sees them. */
public final class PoolBeans {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    public int count() {
        return server.queryNames(name("*"), null).size();
    }

    public boolean has(String pool) {
        return server.isRegistered(name(pool));
    }

    public int borrowedThreads(String pool) {
        try {
            return (Integer) server.getAttribute(name(pool), Measure.BORROWED_THREADS.jmxName());
        } catch (JMException e) {
            throw new IllegalStateException("the agent does not publish the pool " + pool, e);
        }
    }

    private static ObjectName name(String pool) {
        try {
            return new ObjectName(MBeanType.POOL.objectName(pool));
        } catch (JMException e) {
            throw new IllegalArgumentException(pool + " is not a pool's name", e);
        }
    }
}
