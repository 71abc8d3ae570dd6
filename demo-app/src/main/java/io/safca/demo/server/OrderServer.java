package io.safca.demo.server;

import io.safca.demo.protocol.ServerPorts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** One pool, named {@code orders}, behind a UDP port and an HTTP port. */
public final class OrderServer implements AutoCloseable {
    private final Orders orders;
    private final UdpEndpoint udp;
    private final HttpEndpoint http;

    private OrderServer(Orders orders, UdpEndpoint udp, HttpEndpoint http) {
        this.orders = orders;
        this.udp = udp;
        this.http = http;
    }

    /** Starts a server that has no database. */
    public static OrderServer start(ServerSettings settings, InetAddress host, int udpPort, int httpPort)
            throws IOException {
        return start(settings, null, host, udpPort, httpPort);
    }

    /** Starts listening. Port 0 is any free port. */
    public static OrderServer start(
            ServerSettings settings, @Nullable InetSocketAddress database, InetAddress host, int udpPort, int httpPort)
            throws IOException {
        var udpAddress = new InetSocketAddress(host, udpPort);
        var httpAddress = new InetSocketAddress(host, httpPort);
        var orders = new Orders(settings, database);
        UdpEndpoint udp = UdpEndpoint.start(udpAddress, orders);
        try {
            return new OrderServer(orders, udp, HttpEndpoint.start(httpAddress, orders));
        } catch (IOException e) {
            udp.close();
            throw e;
        }
    }

    public ServerPorts ports() {
        return new ServerPorts(udp.port(), http.port());
    }

    @Override
    public void close() throws IOException {
        http.close();
        udp.close();
        orders.close();
    }
}
