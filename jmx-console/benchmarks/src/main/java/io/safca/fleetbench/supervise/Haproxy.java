package io.safca.fleetbench.supervise;

import io.safca.fleetbench.process.Child;
import io.safca.fleetbench.process.ProcessGroup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A real HAProxy, with a slot for each node that there may be. */
final class Haproxy {
    /** How hard it tries by itself to keep users from a sick node. */
    enum Vigilance {
        /** It checks that a node answers, and retries a request only if it could not be sent. */
        PLAIN("/", "conn-failure"),
        /** Its check goes through the node's pool, and it also retries a request that was rejected or cut off. */
        KEEN("/local", "conn-failure empty-response 503");

        private final String check;
        private final String retryOn;

        Vigilance(String check, String retryOn) {
            this.check = check;
            this.retryOn = retryOn;
        }
    }

    private final Path socket;
    private final InetSocketAddress address;
    private final Child child;

    Haproxy(ProcessGroup processes, Vigilance vigilance) throws IOException, InterruptedException {
        socket = processes.folder().resolve("haproxy.sock");
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = new InetSocketAddress(free.getInetAddress(), free.getLocalPort());
        }
        Path file = Files.writeString(processes.folder().resolve("haproxy.cfg"), """
                global
                  nbthread 1
                  maxconn 4000
                  log stdout format raw local0
                  stats socket %s level admin
                defaults
                  mode http
                  log global
                  timeout connect 1s
                  timeout client 60s
                  timeout server 10s
                frontend users
                  bind 127.0.0.1:%d
                  option httplog
                  default_backend nodes
                backend nodes
                  balance roundrobin
                  option httpchk GET %s
                  retries 2
                  option redispatch 1
                  retry-on %s
                  server-template slot 0-%d 127.0.0.1:1 disabled check inter 1s fall 2 rise 1
                """.formatted(
                        socket, address.getPort(), vigilance.check, vigilance.retryOn, Scenario.MAX_NODES - 1));
        child = processes.start(List.of("haproxy", "-db", "-f", file.toString()));
        while (Files.notExists(socket)) {
            if (child.process().waitFor(20, TimeUnit.MILLISECONDS)) {
                throw new IOException("HAProxy did not start. It printed:\n" + child.output());
            }
        }
    }

    InetSocketAddress address() {
        return address;
    }

    URI url(String path) {
        return URI.create("http://127.0.0.1:" + address.getPort() + path);
    }

    Path log() {
        return child.outputFile();
    }

    void open(int slot, int port) throws IOException {
        set(slot, "addr 127.0.0.1 port " + port);
        set(slot, "state ready");
    }

    /** Requests that the node already has go on. */
    void shut(int slot) throws IOException {
        set(slot, "state maint");
    }

    private void set(int slot, String what) throws IOException {
        try (SocketChannel admin = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            admin.write(StandardCharsets.US_ASCII.encode("set server nodes/slot" + slot + " " + what + "\n"));
            Channels.newInputStream(admin).readAllBytes();
        }
    }
}
