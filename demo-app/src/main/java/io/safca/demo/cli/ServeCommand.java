package io.safca.demo.cli;

import io.safca.demo.protocol.ServerPorts;
import io.safca.demo.server.OrderServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run the server: one pool, named orders, behind UDP and HTTP.",
        footer = "%nOver HTTP, GET /order is one request, and GET /local one that needs no database. "
                + "POST /deadlock, /deadlock/lasting and /ageing inject faults.")
final class ServeCommand extends Subcommand {
    private static final Pattern ADDRESS = Pattern.compile("(.+):(\\d{1,5})");

    @Mixin
    ServerOptions server = new ServerOptions();

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Address to listen on. There is no password.")
    String host = "127.0.0.1";

    @Option(names = "--udp-port", paramLabel = "PORT", description = "0 is any free port.")
    int udpPort = ServerPorts.DEFAULT_UDP;

    @Option(names = "--http-port", paramLabel = "PORT", description = "0 is any free port.")
    int httpPort = ServerPorts.DEFAULT_HTTP;

    @Option(
            names = "--database",
            paramLabel = "HOST:PORT",
            description = "Each order also waits for one query there. The default service time is then 0s.")
    @Nullable
    String database;

    @Mixin
    Lifetime lifetime = new Lifetime();

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException {
        if (database != null && !spec.commandLine().getParseResult().hasMatchedOption("--service-time")) {
            server.serviceTime = Duration.ZERO;
        }
        InetSocketAddress shared = database == null ? null : address(database);
        try (OrderServer running =
                OrderServer.start(server.settings(), shared, InetAddress.getByName(host), udpPort, httpPort)) {
            out.println(running.ports().announcement(host));
            lifetime.await();
        }
    }

    private static InetSocketAddress address(String text) throws IOException {
        Matcher match = ADDRESS.matcher(text);
        if (!match.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not an address such as 127.0.0.1:9099");
        }
        return new InetSocketAddress(InetAddress.getByName(match.group(1)), Integer.parseInt(match.group(2)));
    }
}
