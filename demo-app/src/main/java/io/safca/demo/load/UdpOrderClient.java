package io.safca.demo.load;

import io.safca.demo.protocol.Datagram;
import io.safca.demo.protocol.Datagram.Verb;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Sends each request as one datagram, and reads the replies on a thread of its own. */
final class UdpOrderClient implements OrderClient {
    private static final int RECEIVE_BUFFER_BYTES = 4 << 20;
    private static final int PING_TIMEOUT_MILLIS = 10_000;

    private final DatagramSocket socket;
    private final DatagramPacket incoming =
            new DatagramPacket(new byte[Datagram.REQUEST_BYTES], Datagram.REQUEST_BYTES);

    private UdpOrderClient(DatagramSocket socket) {
        this.socket = socket;
    }

    static UdpOrderClient connect(InetSocketAddress server, AnswerListener listener) throws IOException {
        var client = new UdpOrderClient(new DatagramSocket(null));
        try {
            client.ping(server);
        } catch (IOException e) {
            client.close();
            throw e;
        }
        var receiver = new Thread(() -> client.deliver(listener), "udp-replies");
        receiver.setDaemon(true);
        receiver.start();
        return client;
    }

    private void ping(InetSocketAddress server) throws IOException {
        socket.setReceiveBufferSize(RECEIVE_BUFFER_BYTES);
        socket.connect(server);
        socket.setSoTimeout(PING_TIMEOUT_MILLIS);
        write(new Datagram(Verb.PING, 0));
        if (read().filter(reply -> reply.verb() == Verb.PONG).isEmpty()) {
            throw new IOException("unexpected reply");
        }
        socket.setSoTimeout(0);
    }

    private void deliver(AnswerListener listener) {
        while (!socket.isClosed()) {
            try {
                read().ifPresent(reply -> listener.answered(reply.id(), outcome(reply), reply.thread()));
            } catch (IOException ignored) {
                // The socket is closed, or the server has gone and its requests stay unanswered.
            }
        }
    }

    private static RequestOutcome outcome(Datagram reply) {
        return switch (reply.verb()) {
            case SERVED -> RequestOutcome.SERVED;
            case DROPPED -> RequestOutcome.DROPPED;
            default -> RequestOutcome.UNANSWERED;
        };
    }

    @Override
    public void send(int id) throws IOException {
        write(new Datagram(Verb.ORDER, id));
    }

    @Override
    public void injectDeadlock() throws IOException {
        write(new Datagram(Verb.DEADLOCK, 0));
    }

    private void write(Datagram message) throws IOException {
        byte[] data = message.encode();
        try {
            socket.send(new DatagramPacket(data, data.length));
        } catch (PortUnreachableException ignored) {
            // The server has gone, so this request stays unanswered.
        }
    }

    private Optional<Datagram> read() throws IOException {
        socket.receive(incoming);
        return Datagram.decode(ByteBuffer.wrap(incoming.getData(), 0, incoming.getLength()));
    }

    @Override
    public void close() {
        socket.close();
    }
}
