package io.safca.demo.database;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A TCP server on loopback, with a thread for each connection. It reads the lines {@code query}, {@code slow N} and
 * {@code well}, and answers each with {@code ok}.
 */
public final class SimulatedDatabase implements AutoCloseable {
    /** The knee of a database that never thrashes. */
    public static final int NO_KNEE = Integer.MAX_VALUE;

    static final String QUERY = "query";
    static final String OK = "ok";

    private static final int BACKLOG = 1024;
    private static final Pattern SLOW = Pattern.compile("slow ([1-9]\\d{0,5})");
    private static final Pattern ANNOUNCEMENT = Pattern.compile("Database listening on \\S+, port (\\d+)");

    private final ServerSocket listener;
    private final Engine engine;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();

    private SimulatedDatabase(ServerSocket listener, Engine engine) {
        this.listener = listener;
        this.engine = engine;
    }

    /** Starts listening. Port 0 is any free port. */
    public static SimulatedDatabase start(int port, Duration serviceTime, int knee) throws IOException {
        var engine = new Engine(serviceTime, knee);
        SimulatedDatabase database;
        try {
            database = new SimulatedDatabase(new ServerSocket(port, BACKLOG, InetAddress.getLoopbackAddress()), engine);
        } catch (IOException e) {
            throw new IOException("cannot listen on port " + port + ": " + e.getMessage(), e);
        }
        inBackground("database-listener", database::accept);
        return database;
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Makes queries take so many times as long as they did at first. */
    public void slowDown(int times) {
        engine.slowDown(times);
    }

    public String announcement() {
        return "Database listening on " + listener.getInetAddress().getHostAddress() + ", port " + port();
    }

    public static OptionalInt portAnnouncedIn(String line) {
        Matcher match = ANNOUNCEMENT.matcher(line);
        return match.find() ? OptionalInt.of(Integer.parseInt(match.group(1))) : OptionalInt.empty();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                Socket connection = listener.accept();
                connections.add(connection);
                inBackground("database-connection", () -> converse(connection));
            } catch (IOException e) {
                if (!listener.isClosed()) {
                    System.err.println("database: " + e);
                }
            }
        }
    }

    private void converse(Socket connection) {
        try (connection) {
            connection.setTcpNoDelay(true);
            var lines = new BufferedReader(new InputStreamReader(connection.getInputStream(), US_ASCII));
            for (String line; !listener.isClosed() && (line = lines.readLine()) != null; ) {
                connection.getOutputStream().write((answer(line.strip()) + "\n").getBytes(US_ASCII));
            }
        } catch (IOException | InterruptedException ignored) {
            // The client has gone, and nobody else wants the answer.
        } finally {
            connections.remove(connection);
        }
    }

    private String answer(String line) throws InterruptedException {
        Matcher slow = SLOW.matcher(line);
        if (line.equals(QUERY)) {
            engine.query();
        } else if (line.equals("well")) {
            engine.slowDown(1);
        } else if (slow.matches()) {
            engine.slowDown(Integer.parseInt(slow.group(1)));
        } else {
            return "error: the commands are query, slow N (from 1 to 999999 times) and well";
        }
        return OK;
    }

    private static void inBackground(String name, Runnable work) {
        var thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket connection : connections) {
            connection.close();
        }
    }
}
