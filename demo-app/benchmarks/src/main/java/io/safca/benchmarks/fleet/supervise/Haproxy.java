package io.safca.benchmarks.fleet.supervise;

import io.safca.benchmarks.fleet.ProcessGroup;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Ports;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real HAProxy, with a slot for each node that there may be. */
final class Haproxy {
    /** How hard it tries by itself to keep users from a sick node. */
    enum CheckMode {
        /** It checks that a node answers, and retries a request only if it could not be sent. */
        PLAIN("/", "conn-failure"),
        /** Its check goes through the node's pool, and it also retries a request that was rejected or cut off. */
        KEEN("/local", "conn-failure empty-response 503");

        private final String check;
        private final String retryOn;

        CheckMode(String check, String retryOn) {
            this.check = check;
            this.retryOn = retryOn;
        }
    }

    private final Path socket;
    private final InetSocketAddress address;
    private final Path log;

    Haproxy(ProcessGroup processes, CheckMode checkMode) throws IOException {
        socket = processes.folder().resolve("haproxy.sock");
        log = processes.folder().resolve("haproxy.log");
        address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Ports.free());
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
                        socket, address.getPort(), checkMode.check, checkMode.retryOn, LoadAndFaults.MAX_NODES - 1));
        ChildProcess child = processes.start(new ProcessBuilder("haproxy", "-db", "-f", file.toString()), log);
        Waits.until(
                "HAProxy to start",
                () -> Files.exists(socket) || !child.process().isAlive());
        if (!child.process().isAlive()) {
            throw new IOException("HAProxy did not start. It printed:\n" + child.output());
        }
    }

    InetSocketAddress address() {
        return address;
    }

    URI url(String path) {
        return URI.create("http://127.0.0.1:" + address.getPort() + path);
    }

    Path log() {
        return log;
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
