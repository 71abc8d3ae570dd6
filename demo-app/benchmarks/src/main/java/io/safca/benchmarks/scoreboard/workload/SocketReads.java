package io.safca.benchmarks.scoreboard.workload;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Tasks that block in a read from a loopback socket, where a thread looks {@code RUNNABLE}. One thread plays the server
 * and writes each reply when it is due. Connections are opened on demand and reused, and last as long as the JVM.
 */
final class SocketReads implements TaskBody {
    private record SocketPair(Socket client, Socket server) {}

    private record DueReply(Socket socket, long due, RunClock clock) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(due - clock.now(), TimeUnit.NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(due, ((DueReply) other).due);
        }
    }

    private final RunClock clock;
    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final Deque<SocketPair> idle = new ConcurrentLinkedDeque<>();
    private final DelayQueue<DueReply> replies = new DelayQueue<>();

    /** Held from connect to accept, so that the two ends belong together. */
    private final Lock connecting = new ReentrantLock();

    private SocketReads(RunClock clock) throws IOException {
        this.clock = clock;
    }

    static SocketReads open(RunClock clock) throws IOException {
        SocketReads reads = new SocketReads(clock);
        Thread server = new Thread(reads::serve, "server");
        server.setDaemon(true);
        server.start();
        return reads;
    }

    @Override
    public void perform(long runTime) {
        try {
            SocketPair reused = idle.poll();
            SocketPair connection = reused == null ? connect() : reused;
            replies.add(new DueReply(connection.server(), clock.now() + runTime, clock));
            if (connection.client().getInputStream().read() < 0) {
                throw new IOException("the server closed a connection");
            }
            idle.push(connection);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private SocketPair connect() throws IOException {
        connecting.lock();
        try {
            Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
            Socket server = listener.accept();
            server.setTcpNoDelay(true);
            return new SocketPair(client, server);
        } finally {
            connecting.unlock();
        }
    }

    private void serve() {
        try {
            while (true) {
                replies.take().socket().getOutputStream().write(1);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("the server stopped", e);
        }
    }
}
