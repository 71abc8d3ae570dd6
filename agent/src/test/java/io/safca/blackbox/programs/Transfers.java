package io.safca.blackbox.programs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import javax.sql.DataSource;

/**
 * A server with three threads and a connection pool of its own, of four, whose requests each take two connections. It
 * serves one request, and at the end of its input a burst, which it expects to be lent a thread for each request.
 */
public final class Transfers implements DataSource {
    private static final int THREADS = 3;
    private static final int BURST = 12;

    private final Semaphore free = new Semaphore(THREADS + 1);
    private final AtomicInteger holders = new AtomicInteger();
    private final AtomicInteger mostHolders = new AtomicInteger();
    private volatile CountDownLatch arrived = new CountDownLatch(1);

    @SuppressWarnings("removal")
    public static void main(String[] args) throws IOException {
        if (Boolean.getBoolean("guarded")) {
            System.setSecurityManager(new SecurityManager());
        }
        Transfers bank = new Transfers();
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BURST);
        server.setExecutor(pool);
        server.createContext("/", bank::transfer);
        server.start();
        send(server, 1);
        System.out.println("ready");
        System.in.readAllBytes();
        bank.arrived = new CountDownLatch(BURST);
        System.out.println(send(server, BURST) + " served, " + bank.mostHolders + " at once");
        server.stop(0);
        pool.shutdown();
    }

    private static int send(HttpServer server, int requests) throws IOException {
        List<Socket> sockets = new ArrayList<>();
        for (int i = 0; i < requests; i++) {
            sockets.add(new Socket(
                    server.getAddress().getAddress(), server.getAddress().getPort()));
            sockets.get(i).getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(US_ASCII));
        }
        int served = 0;
        for (Socket socket : sockets) {
            try (socket) {
                served += new String(socket.getInputStream().readAllBytes(), US_ASCII).contains(" 204 ") ? 1 : 0;
            }
        }
        return served;
    }

    private void transfer(HttpExchange exchange) throws IOException {
        try (exchange) {
            arrived.countDown();
            arrived.await();
            try (Connection outer = getConnection()) {
                mostHolders.accumulateAndGet(holders.incrementAndGet(), Math::max);
                Thread.sleep(50);
                getConnection().close();
                holders.decrementAndGet();
            }
            exchange.sendResponseHeaders(204, -1);
        } catch (InterruptedException | SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public Connection getConnection() {
        free.acquireUninterruptibly();
        return (Connection) Proxy.newProxyInstance(
                Transfers.class.getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (!method.getName().equals("close")) {
                        return method.invoke(this, arguments);
                    }
                    free.release();
                    return null;
                });
    }

    @Override
    public Connection getConnection(String user, String password) {
        return getConnection();
    }

    @Override
    public PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) {}

    @Override
    public int getLoginTimeout() {
        return 0;
    }

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        return type.cast(this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
