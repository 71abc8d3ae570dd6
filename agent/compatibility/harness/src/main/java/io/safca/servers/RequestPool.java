package io.safca.servers;

import java.util.List;

/**
 * What the agent should make of the pool that serves a sample's requests.
 *
 * @param name its name, in which {@code PORT} stands for the port
 * @param threadPoolExecutor whether it is the JDK's executor or Tomcat's copy of that, which take every architecture
 */
public record RequestPool(String name, boolean threadPoolExecutor) {
    public static final RequestPool TOMCAT = new RequestPool("http-nio-127.0.0.1-PORT-exec", true);
    public static final RequestPool JETTY = new RequestPool("qtp", false);
    public static final RequestPool UNDERTOW = new RequestPool("XNIO-1-task", false);
    public static final RequestPool DUBBO = new RequestPool("DubboServerHandler-PORT", true);
    public static final RequestPool VERTX = new RequestPool("vert.x-worker-thread", true);
    public static final RequestPool QUARKUS = new RequestPool("executor-thread", false);

    String name(int port) {
        return name.replace("PORT", Integer.toString(port));
    }

    /** Those that it should support on this JDK. */
    List<String> architectures() {
        if (!threadPoolExecutor) {
            return List.of("HSHA", "ELASTIC");
        }
        return Runtime.version().feature() < 21
                ? List.of("HSHA", "DTC", "LF", "ELASTIC")
                : List.of("HSHA", "DTC", "LF", "ELASTIC", "VIRTUAL");
    }
}
