package io.safca.servers;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Another team's HTTP service. It answers on a timer, so it needs no thread for a caller. */
public final class MockPartner implements AutoCloseable {
    public static final Duration CALM_DELAY = Duration.ofMillis(200);

    private static final int BACKLOG = 4096;

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // Beyond its default of 200, it closes connections that the service is about to reuse.
        System.setProperty("sun.net.httpserver.maxIdleConnections", "10000");
    }

    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Semaphore places;
    private volatile Duration delay = CALM_DELAY;

    /** @param callers how many it serves at once; it refuses any further one with 429 */
    public MockPartner(int callers) throws IOException {
        places = new Semaphore(callers);
        server.createContext("/", this::accept);
        server.start();
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/quote");
    }

    /** Calls that have begun keep the delay that they began with. */
    public void answerAfter(Duration delay) {
        this.delay = delay;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the answer but the caller.
    private void accept(HttpExchange call) {
        if (!places.tryAcquire()) {
            answer(call, 429);
            return;
        }
        Runnable serve = () -> {
            // First, or the caller's next call could find its own place still taken.
            places.release();
            answer(call, 200);
        };
        timer.schedule(serve, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    private static void answer(HttpExchange call, int status) {
        try (call) {
            call.sendResponseHeaders(status, -1);
        } catch (IOException gone) {
            // The service has hung up, or has ended.
        }
    }

    @Override
    public void close() {
        server.stop(0);
        timer.shutdownNow();
    }
}
