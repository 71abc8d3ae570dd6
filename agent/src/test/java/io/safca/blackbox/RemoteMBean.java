package io.safca.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.Arrays;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;

/** An MBean as an operator's script sees it: by names, with none of the agent's classes. */
record RemoteMBean(MBeanServerConnection server, ObjectName name) {
    Object get(String attribute) throws IOException, JMException {
        return server.getAttribute(name, attribute);
    }

    double number(String attribute) throws IOException, JMException {
        return ((Number) get(attribute)).doubleValue();
    }

    void set(String attribute, Object value) throws IOException, JMException {
        server.setAttribute(name, new Attribute(attribute, value));
    }

    Object call(String operation, Object... arguments) throws IOException, JMException {
        String[] signature = Arrays.stream(arguments)
                .map(argument -> argument instanceof Long ? "long" : String.class.getName())
                .toArray(String[]::new);
        return server.invoke(name, operation, arguments, signature);
    }

    String explain() throws IOException, JMException {
        return (String) call("explain");
    }

    void awaitValue(String attribute, Object value) {
        Waits.await()
                .untilAsserted(() -> assertThat(get(attribute)).as(attribute).isEqualTo(value));
    }
}
