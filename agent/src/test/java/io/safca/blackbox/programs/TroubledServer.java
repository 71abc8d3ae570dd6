package io.safca.blackbox.programs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A server with four threads, which sends itself many requests for the path that its argument names. It ends with its input. */
public final class TroubledServer {
    private static final int THREADS = 4;
    private static final int REQUESTS = 40;
    private static final int CONNECTIONS = 2;

    private final InetAddress loopback = InetAddress.getLoopbackAddress();

    /** It never accepts, so its callers wait for ever. */
    private final ServerSocket partner = new ServerSocket(0, 2 * REQUESTS, loopback);

    private final HikariDataSource database = new HikariDataSource();
    private final Object[] accounts = {new Object(), new Object()};
    private final AtomicInteger transfers = new AtomicInteger();
    private final CountDownLatch bothLocked = new CountDownLatch(2);
    private volatile long sum;

    private TroubledServer() throws IOException {
        database.setJdbcUrl("jdbc:h2:mem:shop");
        database.setMaximumPoolSize(CONNECTIONS);
        database.setConnectionTimeout(600_000);
    }

    public static void main(String[] args) throws Exception {
        TroubledServer shop = new TroubledServer();
        HttpServer server = HttpServer.create(new InetSocketAddress(shop.loopback, 0), REQUESTS);
        server.setExecutor(Executors.newFixedThreadPool(THREADS));
        server.createContext("/", shop::handle);
        server.start();
        List<AutoCloseable> kept = new ArrayList<>();
        for (int i = 0; args[0].equals("/leaked") && i < CONNECTIONS; i++) {
            kept.add(shop.database.getConnection());
        }
        for (int i = 0; !args[0].equals("/none") && i < REQUESTS; i++) {
            Socket socket = new Socket(shop.loopback, server.getAddress().getPort());
            socket.getOutputStream()
                    .write(("GET " + args[0] + "?key=sesame HTTP/1.0\r\nCookie: sesame\r\n"
                                    + (args[0].equals("/upload") ? "Content-Length: 9\r\n\r\n" : "\r\n"))
                            .getBytes(US_ASCII));
            kept.add(socket);
        }
        System.out.println("partner on " + shop.partner.getLocalPort() + " ready");
        System.in.readAllBytes();
        System.out.println(kept.size());
        System.exit(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
                case "/quote" -> quote();
                case "/leaked", "/checkout" -> checkOut();
                case "/transfer" -> transfer();
                case "/upload" -> exchange.getRequestBody().readAllBytes();
                case "/render" -> render();
                default -> browse();
            }
            exchange.sendResponseHeaders(204, -1);
        } catch (SQLException | InterruptedException e) {
            throw new IOException(e);
        }
    }

    private void quote() throws IOException {
        URLConnection call = URI.create("http://me:sesame@localhost:" + partner.getLocalPort() + "/quote?key=sesame")
                .toURL()
                .openConnection(Proxy.NO_PROXY);
        call.getInputStream().close();
    }

    @SuppressWarnings("try") // It only holds the connection.
    private void checkOut() throws SQLException, IOException {
        try (Connection connection = database.getConnection()) {
            quote();
        }
    }

    private void transfer() throws InterruptedException {
        int from = transfers.getAndIncrement() % 2;
        synchronized (accounts[from]) {
            bothLocked.countDown();
            bothLocked.await();
            synchronized (accounts[1 - from]) {
                sum = from;
            }
        }
    }

    private void render() {
        for (long next = sum; next >= 0; next++) {
            sum = next;
        }
    }

    private static void browse() throws InterruptedException {
        Thread.sleep(800);
    }
}
