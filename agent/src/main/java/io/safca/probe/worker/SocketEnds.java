package io.safca.probe.worker;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketImpl;
import java.nio.channels.SocketChannel;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A connected socket's peer, as a host and port, and its own port. No name is looked up. */
record SocketEnds(String peer, int localPort) {
    /** {@code SocketImpl} shows its address to others only so. */
    private static final Pattern TEXT = Pattern.compile("addr=([^/]*)/([^,]+),port=(\\d+),localport=(\\d+)");

    /** Null if the socket has no peer. */
    static @Nullable SocketEnds of(@Nullable Object socket) {
        if (socket instanceof SocketImpl) {
            Matcher text = TEXT.matcher(socket.toString());
            return text.find()
                    ? of(
                            text.group(text.group(1).isEmpty() ? 2 : 1),
                            Integer.parseInt(text.group(3)),
                            Integer.parseInt(text.group(4)))
                    : null;
        }
        try {
            if (socket instanceof SocketChannel channel
                    && channel.getRemoteAddress() instanceof InetSocketAddress peer) {
                int own = channel.getLocalAddress() instanceof InetSocketAddress local ? local.getPort() : 0;
                return of(peer.getHostString(), peer.getPort(), own);
            }
            return null;
        } catch (IOException closed) {
            return null;
        }
    }

    private static SocketEnds of(String host, int port, int localPort) {
        return new SocketEnds((host.contains(":") ? "[" + host + "]" : host) + ":" + port, localPort);
    }
}
