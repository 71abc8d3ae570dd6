package io.safca.console.connection;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.MBeanCall;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.Attribute;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanFeatureInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;

/** A connection through a JMX connector. */
public final class JmxConnection implements Connection {
    /** With it, the JDK refuses a stub that does not use TLS, before it sends the credentials. JConsole sets it too. */
    private static final String REQUIRE_TLS = "jmx.remote.x.check.stub";

    private static final Pattern REGISTRY = Pattern.compile("/jndi/rmi://(\\[[^]]*]|[^:/]*).*");

    private final Target target;
    private final JMXConnector connector;

    @SuppressWarnings("BanJNDI") // A JMX URL is a JNDI look-up, and this one is the operator's own choice.
    public JmxConnection(Target target, JMXServiceURL url, Login login) {
        this.target = target;
        Map<String, Object> environment = new HashMap<>();
        boolean needsTls = login.password() != null && login.transport().needsTls(registryHost(url));
        if (login.password() != null) {
            environment.put(JMXConnector.CREDENTIALS, new String[] {login.user(), login.password()});
            environment.put(REQUIRE_TLS, Boolean.toString(needsTls));
        }
        try {
            connector = JMXConnectorFactory.connect(url, environment);
        } catch (SecurityException e) {
            throw needsTls && String.valueOf(e.getMessage()).contains("stub")
                    ? Transport.refusal(target, "start its JVM with com.sun.management.jmxremote.ssl=true")
                    : login.refusedBy(target);
        } catch (IOException e) {
            throw new Failure(
                    "cannot connect to " + target + " (" + Failure.reason(e)
                            + "): check that the JVM runs, and that its JMX port can be reached from here",
                    e);
        }
    }

    /** Empty for this machine; null if the URL names no RMI registry. */
    private static @Nullable String registryHost(JMXServiceURL url) {
        Matcher registry = REGISTRY.matcher(url.getURLPath());
        return registry.matches() ? registry.group(1) : null;
    }

    @Override
    public List<ObjectName> search(ObjectName pattern) {
        return call(server -> List.copyOf(server.queryNames(pattern, null)));
    }

    @Override
    public Map<ObjectName, JsonObject> read(ObjectName pattern) {
        return call(server -> {
            Map<ObjectName, JsonObject> found = new HashMap<>();
            for (ObjectName name : server.queryNames(pattern, null)) {
                try {
                    found.put(name, attributes(server, name));
                } catch (InstanceNotFoundException goneSinceTheQuery) {
                    // A pool may end at any time.
                }
            }
            return found;
        });
    }

    @Override
    public JsonElement read(ObjectName name, String attribute) {
        return call(server -> json(server.getAttribute(name, attribute)));
    }

    @Override
    public void write(ObjectName name, String attribute, String value) {
        call(server -> {
            server.setAttribute(name, new Attribute(attribute, value));
            return value;
        });
    }

    @Override
    public JsonElement invoke(ObjectName name, MBeanCall call) {
        return call(server -> {
            String[] signature = Arrays.stream(server.getMBeanInfo(name).getOperations())
                    .filter(each -> each.getName().equals(call.operation()))
                    .flatMap(each -> Arrays.stream(each.getSignature()))
                    .map(MBeanParameterInfo::getType)
                    .toArray(String[]::new);
            return json(server.invoke(name, call.operation(), call.arguments().toArray(), signature));
        });
    }

    @Override
    public void close() {
        try {
            connector.close();
        } catch (IOException alreadyBroken) {
            // The command has its answer, and nothing is left to release.
        }
    }

    private static JsonObject attributes(MBeanServerConnection server, ObjectName name)
            throws IOException, JMException {
        String[] names = Arrays.stream(server.getMBeanInfo(name).getAttributes())
                .map(MBeanFeatureInfo::getName)
                .toArray(String[]::new);
        JsonObject attributes = new JsonObject();
        for (Attribute attribute : server.getAttributes(name, names).asList()) {
            attributes.add(attribute.getName(), json(attribute.getValue()));
        }
        return attributes;
    }

    /** An open value as Jolokia would write it. */
    private static JsonElement json(@Nullable Object value) {
        if (value == null) {
            return JsonNull.INSTANCE;
        }
        if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? new JsonPrimitive(number) : JsonNull.INSTANCE;
        }
        if (value instanceof Boolean flag) {
            return new JsonPrimitive(flag);
        }
        if (value instanceof CompositeData composite) {
            JsonObject object = new JsonObject();
            composite.getCompositeType().keySet().forEach(key -> object.add(key, json(composite.get(key))));
            return object;
        }
        if (value instanceof TabularData map) {
            JsonObject object = new JsonObject();
            for (Object row : map.values()) {
                object.add(((CompositeData) row).get("key").toString(), json(((CompositeData) row).get("value")));
            }
            return object;
        }
        if (value.getClass().isArray()) {
            JsonArray array = new JsonArray();
            for (int i = 0; i < Array.getLength(value); i++) {
                array.add(json(Array.get(value, i)));
            }
            return array;
        }
        return new JsonPrimitive(value.toString());
    }

    private <T> T call(Call<T> call) {
        try {
            return call.on(connector.getMBeanServerConnection());
        } catch (JMException | JMRuntimeException | SecurityException e) {
            Throwable refusal = e.getCause() == null ? e : e.getCause();
            throw new Failure(refusal.getMessage() == null ? refusal.toString() : refusal.getMessage(), e);
        } catch (IOException e) {
            throw new Failure("lost " + target + " (" + Failure.reason(e) + "): check that the JVM still runs", e);
        }
    }

    private interface Call<T> {
        T on(MBeanServerConnection server) throws IOException, JMException;
    }
}
