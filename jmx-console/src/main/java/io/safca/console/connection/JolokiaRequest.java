package io.safca.console.connection;

import com.google.gson.Gson;
import io.safca.protocol.mbean.FleetMXBean;
import io.safca.protocol.mbean.MBeanAttribute;
import io.safca.protocol.mbean.MBeanCall;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.ManagerMXBean;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One request of Jolokia's POST protocol. */
public record JolokiaRequest(String json) {
    private static final Gson GSON = new Gson();

    /** Calls an operation of the Manager. */
    public static JolokiaRequest manager(Consumer<ManagerMXBean> call) {
        return exec(MBeanType.MANAGER.objectName(), MBeanCall.ofManager(call));
    }

    /** Calls an operation of a node's Fleet MBean. */
    public static JolokiaRequest fleet(Consumer<FleetMXBean> call) {
        return exec(MBeanType.FLEET.objectName(), MBeanCall.of(FleetMXBean.class, call));
    }

    public static JolokiaRequest exec(String mbean, MBeanCall call) {
        return of(Map.of("type", "exec", "mbean", mbean, "operation", call.operation(), "arguments", call.arguments()));
    }

    /** The answer has the value of one attribute of one MBean, or else an object of attributes, for each MBean of a pattern. */
    public static JolokiaRequest read(String mbean, MBeanAttribute... attributes) {
        return readByName(
                mbean, Stream.of(attributes).map(MBeanAttribute::jmxName).toList());
    }

    public static JolokiaRequest readByName(String mbean, List<String> attributes) {
        return of(
                attributes.isEmpty()
                        ? Map.of("type", "read", "mbean", mbean)
                        : Map.of(
                                "type",
                                "read",
                                "mbean",
                                mbean,
                                "attribute",
                                attributes.size() == 1 ? attributes.get(0) : attributes));
    }

    public static JolokiaRequest write(String mbean, String attribute, String value) {
        return of(Map.of("type", "write", "mbean", mbean, "attribute", attribute, "value", value));
    }

    static JolokiaRequest search(String pattern) {
        return of(Map.of("type", "search", "mbean", pattern));
    }

    /** The value of its answer is an array of the answers to these. */
    static JolokiaRequest bulk(Stream<JolokiaRequest> requests) {
        return new JolokiaRequest(requests.map(JolokiaRequest::json).collect(Collectors.joining(",", "[", "]")));
    }

    private static JolokiaRequest of(Map<String, Object> fields) {
        return new JolokiaRequest(GSON.toJson(fields));
    }
}
