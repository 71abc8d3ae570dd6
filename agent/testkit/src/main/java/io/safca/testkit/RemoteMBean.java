package io.safca.testkit;

import java.io.IOException;
import java.util.Arrays;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;

/** An MBean as an operator's script sees it: by names, with none of the agent's classes. */
public record RemoteMBean(MBeanServerConnection server, ObjectName name) {
    public boolean exists() throws IOException {
        return server.isRegistered(name);
    }

    public Object get(String attribute) throws IOException {
        try {
            return server.getAttribute(name, attribute);
        } catch (JMException e) {
            throw new IOException("cannot read " + attribute + " of " + name, e);
        }
    }

    public void set(String attribute, Object value) throws IOException {
        try {
            server.setAttribute(name, new Attribute(attribute, value));
        } catch (JMException e) {
            throw new IOException("cannot write " + attribute + " of " + name, e);
        }
    }

    public long count(String attribute) throws IOException {
        return ((Number) get(attribute)).longValue();
    }

    public double number(String attribute) throws IOException {
        return ((Number) get(attribute)).doubleValue();
    }

    public String explain() throws IOException {
        return (String) call("explain");
    }

    public void await(String attribute, Object value) {
        Waits.await()
                .alias(attribute + " = " + value + " in " + name)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .until(() -> get(attribute), value::equals);
    }

    public Object call(String operation, Object... arguments) throws IOException {
        String[] signature = Arrays.stream(arguments)
                .map(argument ->
                        argument instanceof Long ? "long" : argument.getClass().getName())
                .toArray(String[]::new);
        try {
            return server.invoke(name, operation, arguments, signature);
        } catch (JMException e) {
            throw new IOException("cannot call " + operation + " of " + name, e);
        }
    }
}
