package io.safca.demo.server;

import io.safca.demo.protocol.Datagram;
import io.safca.demo.protocol.Datagram.Verb;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;

/** The thesis's service: one thread receives datagrams and hands each to the pool. */
final class UdpEndpoint implements AutoCloseable {
    /** Room for a pause of the receiving thread, so that the pool drops requests and the kernel does not. */
    private static final int RECEIVE_BUFFER_BYTES = 4 << 20;

    private final DatagramChannel channel;
    private final Orders orders;

    private UdpEndpoint(DatagramChannel channel, Orders orders) {
        this.channel = channel;
        this.orders = orders;
    }

    static UdpEndpoint start(InetSocketAddress address, Orders orders) throws IOException {
        DatagramChannel channel = DatagramChannel.open();
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
                    .bind(address);
        } catch (IOException e) {
            channel.close();
            throw new IOException("cannot listen on UDP port " + address.getPort() + ": " + e.getMessage(), e);
        }
        var endpoint = new UdpEndpoint(channel, orders);
        new Thread(endpoint::receive, "udp-receiver").start();
        return endpoint;
    }

    int port() {
        return channel.socket().getLocalPort();
    }

    private void receive() {
        ByteBuffer bytes = ByteBuffer.allocateDirect(Datagram.REQUEST_BYTES);
        while (channel.isOpen()) {
            try {
                SocketAddress client = channel.receive(bytes.clear());
                Datagram.decode(bytes.flip()).ifPresent(request -> handle(request, client));
            } catch (IOException e) {
                report(e);
            }
        }
    }

    private void handle(Datagram request, SocketAddress client) {
        int id = request.id();
        switch (request.verb()) {
            case ORDER ->
                orders.order(result -> send(
                        result == Orders.OrderResult.SERVED
                                ? new Datagram(
                                        Verb.SERVED, id, Thread.currentThread().getId())
                                : new Datagram(Verb.DROPPED, id),
                        client));
            case PING -> send(new Datagram(Verb.PONG, id), client);
            case DEADLOCK -> orders.injectDeadlock();
            case SERVED, DROPPED, PONG -> {}
        }
    }

    private void send(Datagram reply, SocketAddress client) {
        try {
            channel.send(ByteBuffer.wrap(reply.encode()), client);
        } catch (IOException e) {
            report(e);
        }
    }

    private static void report(IOException e) {
        if (!(e instanceof ClosedChannelException)) {
            System.err.println("UDP: " + e);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
