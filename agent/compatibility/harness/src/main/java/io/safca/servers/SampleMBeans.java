package io.safca.servers;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import javax.management.MBeanServerConnection;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.Query;
import javax.management.QueryExp;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** A connection to a server's MBeans, made as JConsole makes it. */
public record SampleMBeans(JMXConnector connector) implements AutoCloseable {
    @SuppressWarnings("BanJNDI") // The address is that of our own child.
    public static SampleMBeans connect(String pid) throws IOException {
        try {
            VirtualMachine jvm = VirtualMachine.attach(pid);
            try {
                return new SampleMBeans(
                        JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent())));
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException e) {
            throw new IOException(e);
        }
    }

    /** Waits until the MBean exists. */
    public RemoteMBean bean(String name) throws IOException {
        var bean = new RemoteMBean(connector.getMBeanServerConnection(), name(name));
        Waits.until(name, bean::exists);
        return bean;
    }

    private static ObjectName name(String name) {
        try {
            return new ObjectName(name);
        } catch (MalformedObjectNameException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    public RemoteMBean pool(String name) throws IOException {
        return bean("safca:type=Pool,name=" + name);
    }

    /** Waits until the pool has an endpoint with that route, such as {@code POST /lock}. */
    public RemoteMBean endpoint(String pool, String route) throws IOException {
        MBeanServerConnection server = connector.getMBeanServerConnection();
        QueryExp query = Query.and(
                Query.eq(Query.attr("Pool"), Query.value(pool)), Query.eq(Query.attr("Route"), Query.value(route)));
        ObjectName endpoints = name("safca:type=Endpoint,*");
        Waits.until(
                route + " in " + pool,
                () -> !server.queryNames(endpoints, query).isEmpty());
        return new RemoteMBean(
                server, server.queryNames(endpoints, query).iterator().next());
    }

    public RemoteMBean manager() throws IOException {
        return bean("safca:type=Manager");
    }

    /** Commits one statement for each of the settings, such as {@code deadline=1s}, and returns what the agent answered. */
    public String set(String pool, String... settings) throws IOException {
        return (String) manager().call("reconfigure", pool + ":" + String.join(";" + pool + ":", settings));
    }

    /** Collects garbage, then lists the live objects by class. The last line has the totals. */
    public String histogram() throws IOException {
        return (String)
                bean("com.sun.management:type=DiagnosticCommand").call("gcClassHistogram", (Object) new String[0]);
    }

    @Override
    public void close() throws IOException {
        connector.close();
    }
}
