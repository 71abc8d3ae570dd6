package io.safca.servers;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** A connection to a server's MBeans, made as JConsole makes it. */
public record Jmx(JMXConnector connector) implements AutoCloseable {
    @SuppressWarnings("BanJNDI") // The address is that of our own child.
    static Jmx connect(long pid) throws IOException {
        try {
            VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
            try {
                return new Jmx(JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent())));
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException e) {
            throw new IOException(e);
        }
    }

    /** Waits until the MBean exists. */
    public Bean bean(String name) throws IOException, InterruptedException {
        try {
            var bean = new Bean(connector.getMBeanServerConnection(), new ObjectName(name));
            Waits.until(name, bean::exists);
            return bean;
        } catch (MalformedObjectNameException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    public Bean pool(String name) throws IOException, InterruptedException {
        return bean("safca:type=Pool,name=" + name);
    }

    /** Collects garbage, then lists the live objects by class. The last line has the totals. */
    public String histogram() throws IOException, InterruptedException {
        return bean("com.sun.management:type=DiagnosticCommand").call("gcClassHistogram", (Object) new String[0]);
    }

    @Override
    public void close() throws IOException {
        connector.close();
    }
}
