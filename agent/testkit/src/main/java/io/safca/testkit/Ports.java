package io.safca.testkit;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Ports on loopback. They lie below the range from which systems serve port 0 and outgoing connections, so that neither takes one
 * while its server is still starting.
 */
public final class Ports {
    private static final int FIRST = 12_000;
    private static final int COUNT = 20_000;

    /** A large prime keeps the ports of JVMs with neighbouring ids apart. */
    private static final AtomicLong NEXT =
            new AtomicLong(ProcessHandle.current().pid() * 7919);

    private Ports() {}

    /** Returns a port on which nothing listened just now, and another at each call. */
    public static int free() throws IOException {
        for (int tried = 1; ; tried++) {
            int port = FIRST + (int) (NEXT.getAndIncrement() % COUNT);
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException taken) {
                if (tried == COUNT) {
                    throw taken;
                }
            }
        }
    }
}
