package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import io.safca.blackbox.programs.RemoteControlled;
import io.safca.blackbox.programs.RemoteControlledMXBean;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Starts the {@link RemoteControlled} under the agent, and connects to it as JConsole does. */
final class Operator implements AutoCloseable {
    final ChildProcess jvm;
    final RemoteControlledMXBean application;
    final RemoteMBean manager;
    private final JMXConnector connector;
    private final MBeanServerConnection server;

    Operator(String... flags) throws Exception {
        this(program(RemoteControlled.class, flags));
    }

    /** For a program that goes on as the {@link RemoteControlled}. */
    @SuppressWarnings("BanJNDI") // The address is that of our own child.
    Operator(ProcessBuilder command) throws Exception {
        jvm = ChildProcess.start(command);
        jvm.awaitOutput("ready");
        VirtualMachine attached = VirtualMachine.attach(jvm.pid());
        try {
            connector = JMXConnectorFactory.connect(new JMXServiceURL(attached.startLocalManagementAgent()));
        } finally {
            attached.detach();
        }
        server = connector.getMBeanServerConnection();
        application = JMX.newMXBeanProxy(server, new ObjectName(RemoteControlled.NAME), RemoteControlledMXBean.class);
        manager = awaitBean("safca:type=Manager");
    }

    /** Has the application start a pool. */
    RemoteMBean open(String name, int size, RemoteControlledMXBean.Style style) throws MalformedObjectNameException {
        application.open(name, size, style);
        return pool(name);
    }

    RemoteMBean pool(String name) throws MalformedObjectNameException {
        return awaitBean("safca:type=Pool,name=" + name);
    }

    RemoteMBean jvmProbe() throws MalformedObjectNameException {
        return probe("jvm");
    }

    RemoteMBean probe(String id) throws MalformedObjectNameException {
        return awaitBean("safca:type=Probe,name=" + id);
    }

    RemoteMBean rule(String name) throws MalformedObjectNameException {
        return awaitBean("safca:type=Rule,name=" + name);
    }

    /** Each as {@code pool|who|subject|from|to|reason}. */
    List<String> events() throws IOException {
        String[] fields = {"pool", "who", "subject", "from", "to", "reason"};
        return Arrays.stream((CompositeData[]) manager.call("eventsSince", 0L))
                .map(event ->
                        Arrays.stream(event.getAll(fields)).map(String::valueOf).collect(Collectors.joining("|")))
                .toList();
    }

    void awaitEvent(String regex) {
        Pattern pattern = Pattern.compile(regex);
        Waits.await().untilAsserted(() -> assertThat(events()).anyMatch(pattern.asPredicate(), regex));
    }

    private RemoteMBean awaitBean(String name) throws MalformedObjectNameException {
        ObjectName objectName = new ObjectName(name);
        Waits.await().alias(name).until(() -> server.isRegistered(objectName));
        return new RemoteMBean(server, objectName);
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
