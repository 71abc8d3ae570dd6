package io.safca.instrument.server;

import io.safca.blind.BlindSpot;
import io.safca.blind.Software;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The well-known servers that have no hook, each by a class that loads only where it serves. */
public final class UnmanagedServers {
    private static final String EVENT_LOOPS = "it runs requests on event loops, to which no thread can be added";

    private static final Map<String, Server> BY_CLASS = Map.of(
            "reactor.netty.http.server.HttpServerConfig$HttpServerChannelInitializer",
            new Server("Reactor Netty", "it is the server of Spring WebFlux, and " + EVENT_LOOPS),
            "com.linecorp.armeria.server.HttpServerPipelineConfigurator",
            new Server("Armeria", EVENT_LOOPS),
            "io.micronaut.http.server.netty.NettyHttpServer",
            new Server("Micronaut", EVENT_LOOPS),
            "org.glassfish.grizzly.http.server.HttpServerFilter",
            new Server("Grizzly", "it runs requests on a kind of thread pool that the agent does not know"),
            "io.helidon.webserver.LoomServer",
            new Server("Helidon", "it runs requests on virtual threads, and the agent has no hook for it"));

    private record Server(String name, String threads) {}

    private UnmanagedServers() {}

    public static boolean includes(String className) {
        return BY_CLASS.containsKey(className);
    }

    /** For a class that it {@link #includes}. */
    public static BlindSpot blindSpot(
            String className, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
        Server server = Objects.requireNonNull(BY_CLASS.get(className));
        return BlindSpot.unknownServer(Software.of(server.name, className, loader, domain), server.threads);
    }
}
