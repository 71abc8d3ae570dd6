package io.safca.console.connection;

import com.google.gson.Gson;
import java.util.List;
import java.util.Map;

/** One request of Jolokia's POST protocol. */
public record JolokiaRequest(String json) {
    private static final Gson GSON = new Gson();

    /** Calls an operation of the Manager. */
    public static JolokiaRequest manager(String operation, Object... arguments) {
        return exec(MBeanNames.MANAGER.toString(), operation, List.of(arguments));
    }

    public static JolokiaRequest exec(String mbean, String operation, List<Object> arguments) {
        return of(Map.of("type", "exec", "mbean", mbean, "operation", operation, "arguments", arguments));
    }

    /** The answer has the value of one attribute of one MBean, or else an object of attributes, for each MBean of a pattern. */
    public static JolokiaRequest read(String mbean, String... attributes) {
        return of(
                attributes.length == 0
                        ? Map.of("type", "read", "mbean", mbean)
                        : Map.of(
                                "type",
                                "read",
                                "mbean",
                                mbean,
                                "attribute",
                                attributes.length == 1 ? attributes[0] : List.of(attributes)));
    }

    public static JolokiaRequest write(String mbean, String attribute, String value) {
        return of(Map.of("type", "write", "mbean", mbean, "attribute", attribute, "value", value));
    }

    static JolokiaRequest search(String pattern) {
        return of(Map.of("type", "search", "mbean", pattern));
    }

    private static JolokiaRequest of(Map<String, Object> fields) {
        return new JolokiaRequest(GSON.toJson(fields));
    }
}
