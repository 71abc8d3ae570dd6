package io.safca.probe.graph;

import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.definition.ProbeDefinition;
import io.safca.thread.BackgroundTask;
import java.util.Map;
import javax.management.AttributeNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.jspecify.annotations.Nullable;

/**
 * A number of any MBean in the JVM. A getter is the application's code and may never return, so each sensor polls in the background
 * of its own, and readers get the last answer.
 */
final class AttributeSensor implements Sensor {
    private static final long LONGEST_READ = 5 * Nanos.SECOND;

    private final ProbeDefinition.Attribute attribute;
    private final BackgroundTask reading = new BackgroundTask(this::readNow);
    private volatile Answer answer = Answer.none("it has not been read yet");

    /** 0 while no read is under way. */
    private volatile long readingSince;

    private record Answer(Map<String, Double> values, String problem) {
        static Answer none(String problem) {
            return new Answer(Map.of(), problem);
        }
    }

    AttributeSensor(ProbeDefinition.Attribute attribute) {
        this.attribute = attribute;
    }

    @Override
    public void poll() {
        if (readingSince == 0) {
            reading.request();
        }
    }

    @Override
    public Map<String, Double> read() {
        return latest().values;
    }

    @Override
    public String problem() {
        return latest().problem;
    }

    private Answer latest() {
        long since = readingSince;
        return since != 0 && Nanos.now() - since > LONGEST_READ ? Answer.none("the MBean does not answer") : answer;
    }

    private void readNow() {
        readingSince = Nanos.now();
        try {
            answer = ask();
        } catch (JMException | RuntimeException | LinkageError e) {
            answer = Answer.none(Text.plain(e.toString()));
        } finally {
            readingSince = 0;
        }
    }

    /** It looks in the servers that there are: asking for the platform's would create it. */
    private Answer ask() throws JMException {
        ObjectName name = new ObjectName(attribute.mbean());
        for (MBeanServer server : MBeanServerFactory.findMBeanServer(null)) {
            if (server.isRegistered(name)) {
                return number(value(server, name));
            }
        }
        return Answer.none("there is no MBean " + Text.plain(attribute.mbean()));
    }

    /** An attribute's own name may have a dot, so that is tried first. */
    private @Nullable Object value(MBeanServer server, ObjectName name) throws JMException {
        String path = attribute.path();
        try {
            return server.getAttribute(name, path);
        } catch (AttributeNotFoundException e) {
            int dot = path.indexOf('.');
            if (dot < 0) {
                throw e;
            }
            Object value = server.getAttribute(name, path.substring(0, dot));
            for (String item : path.substring(dot + 1).split("\\.", -1)) {
                value = value instanceof CompositeData composite ? composite.get(item) : null;
            }
            return value;
        }
    }

    private Answer number(@Nullable Object value) {
        Object number = value instanceof Boolean flag ? (Object) (flag ? 1 : 0) : value;
        return number instanceof Number it && Double.isFinite(it.doubleValue())
                ? new Answer(Map.of("value", it.doubleValue()), "")
                : Answer.none(Text.plain(attribute.path()) + " is not a number");
    }
}
