package io.safca.jmx;

import io.safca.protocol.Nanos;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;

/**
 * Waits until it is safe to use JMX. Creating the platform MBean server fixes the JVM's log manager and MBean server
 * builder, and an application that meant to choose its own can then fail to start.
 */
public final class JmxDelay {
    private static final long POLL = 50 * Nanos.MILLI;
    private static final long POLL_FOR_SERVER = 500 * Nanos.MILLI;
    private static final long LONGEST_WAIT_FOR_SERVER = 120 * Nanos.SECOND;
    private static final String LOG_MANAGER = "java.util.logging.manager";
    private static final String BUILDER = "javax.management.builder.initial";

    private JmxDelay() {}

    /** Returns when someone else has created an MBean server, or else after the delay. */
    public static MBeanServer await(long delay, Instrumentation instrumentation) {
        long began = Nanos.now();
        while (MBeanServerFactory.findMBeanServer(null).isEmpty()) {
            long waited = Nanos.now() - began;
            if (waited >= delay && (waited >= delay + LONGEST_WAIT_FOR_SERVER || !serverIsChoosing(instrumentation))) {
                break;
            }
            Thread.interrupted();
            LockSupport.parkNanos(waited < delay ? Math.min(POLL, delay - waited) : POLL_FOR_SERVER);
        }
        return ManagementFactory.getPlatformMBeanServer();
    }

    /** Whether WildFly, WebLogic or the like has yet to install a log manager or a builder that only it can load. */
    private static boolean serverIsChoosing(Instrumentation instrumentation) {
        boolean jboss = System.getProperty("jboss.home.dir") != null || onClassPath("org.jboss.modules.Main");
        boolean weblogic = System.getProperty("weblogic.Name") != null || onClassPath("weblogic.Server");
        boolean logManager =
                (jboss || namesHiddenClass(LOG_MANAGER)) && !isLoaded("java.util.logging.LogManager", instrumentation);
        return logManager || weblogic || namesHiddenClass(BUILDER);
    }

    private static boolean namesHiddenClass(String property) {
        String name = System.getProperty(property, "");
        return !name.isEmpty() && !onClassPath(name);
    }

    private static boolean onClassPath(String className) {
        return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
    }

    private static boolean isLoaded(String className, Instrumentation instrumentation) {
        for (Class<?> loaded : instrumentation.getInitiatedClasses(null)) {
            if (loaded.getName().equals(className)) {
                return true;
            }
        }
        return false;
    }
}
