package io.safca.blackbox;

import com.sun.tools.attach.VirtualMachine;
import io.safca.blackbox.programs.Puppet;
import io.safca.blackbox.programs.PuppetMXBean;
import java.io.IOException;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Starts the {@link Puppet} under the agent, and connects to it as JConsole does. */
final class Operator implements AutoCloseable {
    final ChildJvm jvm;
    final PuppetMXBean application;
    final Bean manager;
    private final JMXConnector connector;
    private final MBeanServerConnection server;

    @SuppressWarnings("BanJNDI") // The address is that of our own child.
    Operator(String... flags) throws Exception {
        jvm = new ChildJvm(Puppet.class, flags);
        jvm.awaitOutput("ready");
        VirtualMachine attached = VirtualMachine.attach(Long.toString(jvm.pid()));
        try {
            connector = JMXConnectorFactory.connect(new JMXServiceURL(attached.startLocalManagementAgent()));
        } finally {
            attached.detach();
        }
        server = connector.getMBeanServerConnection();
        application = JMX.newMXBeanProxy(server, new ObjectName(Puppet.NAME), PuppetMXBean.class);
        manager = awaitBean("safca:type=Manager");
    }

    /** Has the application start a pool. */
    Bean open(String name, int size, PuppetMXBean.Style style) throws MalformedObjectNameException {
        application.open(name, size, style);
        return pool(name);
    }

    Bean pool(String name) throws MalformedObjectNameException {
        return awaitBean("safca:type=Pool,name=" + name);
    }

    Bean jvmProbe() throws MalformedObjectNameException {
        return awaitBean("safca:type=Probe,name=jvm");
    }

    private Bean awaitBean(String name) throws MalformedObjectNameException {
        ObjectName objectName = new ObjectName(name);
        ChildJvm.await().alias(name).until(() -> server.isRegistered(objectName));
        return new Bean(server, objectName);
    }

    void disconnect() throws IOException {
        connector.close();
    }

    @Override
    public void close() throws IOException {
        try (jvm) {
            connector.close();
        }
    }
}
