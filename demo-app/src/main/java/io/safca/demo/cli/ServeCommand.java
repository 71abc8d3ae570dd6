package io.safca.demo.cli;

import io.safca.demo.protocol.Ports;
import io.safca.demo.server.Server;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run the server: one pool, named orders, behind UDP and HTTP.",
        footer = "%nOver HTTP, GET /order is one request, and POST /deadlock injects a deadlock.")
final class ServeCommand extends Subcommand {
    @Mixin
    ServerOptions server = new ServerOptions();

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Address to listen on. There is no password.")
    String host = "127.0.0.1";

    @Option(names = "--udp-port", paramLabel = "PORT", description = "0 is any free port.")
    int udpPort = Ports.DEFAULT_UDP;

    @Option(names = "--http-port", paramLabel = "PORT", description = "0 is any free port.")
    int httpPort = Ports.DEFAULT_HTTP;

    @Option(names = "--until-eof", description = "Exit when standard input closes, as it does when a parent dies.")
    boolean untilEof;

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException {
        try (Server running = Server.start(server.settings(), InetAddress.getByName(host), udpPort, httpPort)) {
            out.println(running.ports().announcement(host));
            if (untilEof) {
                System.in.transferTo(OutputStream.nullOutputStream());
            } else {
                new CountDownLatch(1).await();
            }
        }
    }
}
