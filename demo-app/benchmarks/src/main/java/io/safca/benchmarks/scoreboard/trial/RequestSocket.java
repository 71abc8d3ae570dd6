package io.safca.benchmarks.scoreboard.trial;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;

/**
 * A listening socket on loopback, and its one client. Each request is a datagram that holds the request's number.
 * Requests are numbered from zero, sent by one thread and received by another.
 */
final class RequestSocket implements AutoCloseable {
    /** A kernel drops what its receive buffer has no room for. The usual buffer holds several times this many. */
    private static final int MOST_UNRECEIVED = 64;

    private final DatagramSocket listener =
            new DatagramSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final DatagramSocket client = new DatagramSocket(new InetSocketAddress(listener.getLocalAddress(), 0));
    private final Semaphore room = new Semaphore(MOST_UNRECEIVED);

    // The sender's.
    private final ByteBuffer outgoing = ByteBuffer.allocate(Integer.BYTES);
    private final DatagramPacket request =
            new DatagramPacket(outgoing.array(), Integer.BYTES, listener.getLocalSocketAddress());
    private int sent;

    // The receiver's.
    private final ByteBuffer incoming = ByteBuffer.allocate(Integer.BYTES);
    private final DatagramPacket receipt = new DatagramPacket(incoming.array(), Integer.BYTES);
    private int received;

    RequestSocket() throws IOException {}

    /** Sends the next request, once the receiver is near enough behind. */
    void send() {
        room.acquireUninterruptibly();
        outgoing.putInt(0, sent++);
        try {
            client.send(request);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the next request and returns its number. A gap fails the run, since it would be scored as late. */
    int receive() {
        try {
            listener.receive(receipt);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        room.release();
        if (incoming.getInt(0) != received) {
            throw new IllegalStateException("request " + received + " was lost");
        }
        return received++;
    }

    @Override
    public void close() {
        client.close();
        listener.close();
    }
}
