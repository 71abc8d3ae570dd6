package io.safca.console.chaos;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** A web server on the pool {@code orders}. It prints what its own agent holds whenever that changes, for {@link Sighting}. */
public final class RecordingShop {
    static final int PORT = 8080;
    static final int POOL_SIZE = 2;

    private RecordingShop() {}

    public static void main(String[] args) throws IOException, JMException, InterruptedException {
        AtomicInteger threads = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(PORT), 1000);
        server.setExecutor(Executors.newFixedThreadPool(
                POOL_SIZE, task -> new Thread(task, "orders-" + threads.incrementAndGet())));
        server.createContext("/", exchange -> {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.createContext("/health", exchange -> {
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.start();
        System.out.println("serving");

        String last = "";
        for (long lastSeen = System.nanoTime(); ; Thread.sleep(50)) {
            long before = System.nanoTime();
            String now = held();
            if (!now.equals(last)) {
                System.out.println("holds " + lastSeen + " " + System.nanoTime() + " " + now);
            }
            last = now;
            lastSeen = before;
        }
    }

    /** The version of its settings, its ceiling and its share; empty until the agent has published them. */
    private static String held() throws JMException {
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        try {
            CompositeData standing = (CompositeData) beans.getAttribute(new ObjectName("safca:type=Fleet"), "Standing");
            Object ceiling = beans.getAttribute(new ObjectName("safca:type=Pool,name=orders"), "Ceiling");
            CompositeData share = ((TabularData) standing.get("shares")).get(new Object[] {"orders"});
            return standing.get("version") + " " + ceiling + " " + (share == null ? 0 : share.get("value"));
        } catch (InstanceNotFoundException e) {
            return "";
        }
    }
}
