package io.safca.demo.load;

import io.safca.demo.protocol.ServerPorts;
import java.io.IOException;
import java.net.InetSocketAddress;

/** How the generator reaches the server. */
public enum Protocol {
    UDP,
    HTTP;

    public int port(ServerPorts ports) {
        return switch (this) {
            case UDP -> ports.udp();
            case HTTP -> ports.http();
        };
    }

    /** Connects, and checks that the server answers. */
    OrderClient connect(InetSocketAddress server, OrderClient.AnswerListener listener)
            throws IOException, InterruptedException {
        try {
            return switch (this) {
                case UDP -> UdpOrderClient.connect(server, listener);
                case HTTP -> HttpOrderClient.connect(server, listener);
            };
        } catch (IOException e) {
            throw new IOException(
                    "no demo server answers on " + server.getHostString() + ", " + this + " port " + server.getPort()
                            + " (" + e + ")",
                    e);
        }
    }
}
