package io.safca.demo.database;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Talks to a {@link SimulatedDatabase} over as many connections as there are callers at once, and keeps them for the next. */
public final class DatabaseClient implements AutoCloseable {
    private record QuerySocket(Socket socket, BufferedReader answers) {}

    private final InetSocketAddress address;
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final Deque<QuerySocket> idle = new ConcurrentLinkedDeque<>();

    public DatabaseClient(InetSocketAddress address) {
        this.address = address;
    }

    /** Blocks in a socket read until the answer comes, as a JDBC driver does. */
    public void query() throws IOException {
        send(SimulatedDatabase.QUERY);
    }

    /** Makes the queries that start from now on take so many times as long. 1 makes the database well again. */
    public void slowDown(int times) throws IOException {
        send("slow " + times);
    }

    private void send(String command) throws IOException {
        QuerySocket connection = idle.pollFirst();
        Socket socket = connection == null ? new Socket() : connection.socket();
        try {
            if (connection == null) {
                connection = connect(socket);
            }
            socket.getOutputStream().write((command + "\n").getBytes(US_ASCII));
            String answer = connection.answers().readLine();
            if (!SimulatedDatabase.OK.equals(answer)) {
                throw new IOException(answer == null ? "the connection was closed" : answer);
            }
            idle.addFirst(connection);
        } catch (IOException e) {
            open.remove(socket);
            socket.close();
            throw e;
        }
    }

    private QuerySocket connect(Socket socket) throws IOException {
        open.add(socket);
        socket.setTcpNoDelay(true);
        socket.connect(address);
        return new QuerySocket(socket, new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII)));
    }

    @Override
    public void close() throws IOException {
        for (Socket socket : open) {
            socket.close();
        }
    }
}
