package io.safca.benchmarks.jvm;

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
            return (Integer) server.getAttribute(name(pool), "BorrowedThreads");
        } catch (JMException e) {
            throw new IllegalStateException("the agent does not publish the pool " + pool, e);
        }
    }

    private static ObjectName name(String pool) {
        try {
            return new ObjectName("safca:type=Pool,name=" + pool);
        } catch (JMException e) {
            throw new IllegalArgumentException(pool + " is not a pool's name", e);
        }
    }
}
