package io.safca.console.agent;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.connection.CallTimeout;
import io.safca.console.connection.Connection;
import io.safca.console.connection.JmxConnection;
import io.safca.console.connection.JolokiaConnection;
import io.safca.console.connection.Login;
import io.safca.console.connection.ObjectNames;
import io.safca.console.connection.Target;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.MBeanAttribute;
import io.safca.protocol.mbean.MBeanCall;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.ManagerAttribute;
import io.safca.protocol.mbean.ManagerMXBean;
import io.safca.protocol.mbean.PoolMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.management.ObjectName;

/** The agent in another JVM, as the commands see it. No call waits longer than the timeout; each throws {@link Failure}. */
public final class RemoteAgent implements AutoCloseable {
    /** A little more than the agent's default {@code jmx-delay}. */
    private static final Duration PUBLICATION = Duration.ofSeconds(3);

    private static final Duration POLL = Duration.ofMillis(100);

    private static final ObjectName MANAGER = ObjectNames.of(MBeanType.MANAGER.objectName());
    private static final ObjectName POOLS = ObjectNames.of(MBeanType.POOL.objectName("*"));
    private static final ObjectName ENDPOINTS = ObjectNames.of(MBeanType.ENDPOINT.objectName("*"));
    private static final ObjectName PROBES = ObjectNames.of(MBeanType.PROBE.objectName("*"));
    private static final ObjectName RUNTIME = ObjectNames.of(ManagementFactory.RUNTIME_MXBEAN_NAME);

    private final Connection connection;
    private final CallTimeout calls;

    private RemoteAgent(Connection connection, CallTimeout calls) {
        this.connection = connection;
        this.calls = calls;
    }

    public static RemoteAgent connect(Target target, Login login, Duration timeout) {
        return connect(target, login, timeout, /* attached= */ false);
    }

    /** Connects to an agent that has just been loaded, of which the JVM's arguments say nothing. */
    public static RemoteAgent attached(Target.Pid target, Duration timeout) {
        return connect(target, Login.NONE, timeout, /* attached= */ true);
    }

    private static RemoteAgent connect(Target target, Login login, Duration timeout, boolean attached) {
        CallTimeout calls = new CallTimeout(target, timeout);
        RemoteAgent agent = new RemoteAgent(calls.await(() -> open(target, login)), calls);
        try {
            agent.awaitMBeans(target, attached);
            return agent;
        } catch (Failure e) {
            agent.close();
            throw e;
        }
    }

    /** Each pool's {@code name}, then its attributes in lower camel case. Pools and attributes are sorted by name. */
    public List<JsonObject> pools() {
        return describeAll(POOLS);
    }

    /** Like {@link #pools}, with each probe's id for its {@code name}. */
    public List<JsonObject> probes() {
        return describeAll(PROBES);
    }

    /** Like {@link #pools}, with the id of each endpoint's probe for its {@code name}. */
    public List<JsonObject> endpoints() {
        return describeAll(ENDPOINTS);
    }

    /** Calls an operation of the Manager. */
    public JsonElement manage(Consumer<ManagerMXBean> call) {
        return calls.await(() -> connection.invoke(MANAGER, MBeanCall.ofManager(call)));
    }

    private List<JsonObject> describeAll(ObjectName pattern) {
        return calls.await(() -> connection.read(pattern)).entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(ObjectNames::nameIn)))
                .map(pool -> describe(pool.getKey(), pool.getValue()))
                .toList();
    }

    public List<String> poolNames() {
        return List.copyOf(poolMBeans().keySet());
    }

    public String mode() {
        return calls.await(() -> connection.read(MANAGER, ManagerAttribute.MODE.jmxName()))
                .getAsString();
    }

    /** A fleet and an older agent have none. */
    public List<String> blindSpots() {
        return calls.await(() -> connection.read(ObjectNames.of(MANAGER + ",*"))).values().stream()
                .flatMap(manager -> Stream.ofNullable(manager.getAsJsonArray(ManagerAttribute.BLIND_SPOTS.jmxName())))
                .flatMap(texts -> texts.asList().stream())
                .map(JsonElement::getAsString)
                .toList();
    }

    public void setMode(String mode) {
        calls.await(Executors.callable(() -> connection.write(MANAGER, ManagerAttribute.MODE.jmxName(), mode)));
    }

    public String whyNoPools() {
        return whyNoPools(mode());
    }

    /** A fleet's mode is {@code MISSING} while it knows none. */
    public static String whyNoPools(String mode) {
        return switch (mode) {
            case "off" -> "the agent's mode is off";
            case "MISSING" -> "no node of the fleet answers";
            default -> "a pool appears with its first thread";
        };
    }

    /** Calls an operation of one pool. The name is looked up, so it is never taken for a pattern. */
    public JsonElement invoke(String pool, Consumer<PoolMXBean> call) {
        SortedMap<String, ObjectName> pools = poolMBeans();
        ObjectName name = pools.get(pool);
        if (name == null) {
            throw new Failure("there is no pool '" + pool + "': "
                    + (pools.isEmpty() ? whyNoPools() : "the pools are " + String.join(", ", pools.keySet())));
        }
        return calls.await(() -> connection.invoke(name, MBeanCall.ofPool(call)));
    }

    @Override
    public void close() {
        try {
            new CallTimeout(calls.target(), Duration.ofSeconds(1)).await(Executors.callable(connection::close));
        } catch (Failure noGoodbye) {
            // The command's outcome stands.
        }
    }

    private static Connection open(Target target, Login login) throws IOException {
        if (target instanceof Target.Jolokia jolokia) {
            return new JolokiaConnection(jolokia, login);
        }
        if (target instanceof Target.Jmx jmx) {
            return new JmxConnection(target, jmx.url(), login);
        }
        Attachment.requireJdk();
        try (LocalJvm jvm = new LocalJvm((Target.Pid) target)) {
            return new JmxConnection(target, jvm.connector(), Login.NONE);
        }
    }

    /** Attaching is itself what makes a young agent publish its MBeans, so they may be a moment away. */
    private void awaitMBeans(Target target, boolean attached) {
        if (isPublished()) {
            return;
        }
        if (!attached && !hasAJavaAgent()) {
            throw new Failure(target + " has no SAFCA agent: load it with `safca attach`, or start that JVM with"
                    + " -javaagent:safca-agent.jar");
        }
        long deadline = System.nanoTime() + (attached ? calls.limit() : PUBLICATION).toNanos();
        while (!isPublished()) {
            if (System.nanoTime() - deadline > 0) {
                throw new Failure(target + " has a Java agent, but no SAFCA MBeans yet: try again after jmx-delay,"
                        + " and see in its stderr that SAFCA started. They need the module java.management.");
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private boolean isPublished() {
        return !calls.await(() -> connection.search(MANAGER)).isEmpty();
    }

    private boolean hasAJavaAgent() {
        return calls.await(() -> connection.read(RUNTIME, "InputArguments").getAsJsonArray()).asList().stream()
                .anyMatch(argument -> argument.getAsString().startsWith("-javaagent:"));
    }

    private SortedMap<String, ObjectName> poolMBeans() {
        SortedMap<String, ObjectName> pools = new TreeMap<>();
        calls.await(() -> connection.search(POOLS)).forEach(name -> pools.put(ObjectNames.nameIn(name), name));
        return pools;
    }

    private static JsonObject describe(ObjectName name, JsonObject attributes) {
        JsonObject pool = new JsonObject();
        pool.addProperty("name", ObjectNames.nameIn(name));
        new TreeMap<>(attributes.asMap()).forEach((key, value) -> pool.add(MBeanAttribute.keyOf(key), value));
        return pool;
    }
}
