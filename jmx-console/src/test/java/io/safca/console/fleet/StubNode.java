package io.safca.console.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.safca.console.connection.Login;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A server on loopback, which can be made to hold its answers back. */
public final class StubNode implements AutoCloseable {
    public final AtomicInteger requests = new AtomicInteger();

    /** The bodies of the requests, in the order in which they got past the gate. */
    public final List<String> served = new CopyOnWriteArrayList<>();

    final List<String> logins = new CopyOnWriteArrayList<>();

    public volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
    public volatile Predicate<String> gated = request -> true;

    private volatile UnaryOperator<String> answer;

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    StubNode(String body) throws IOException {
        this(request -> body);
    }

    public StubNode(UnaryOperator<String> first) throws IOException {
        answer = first;
        server.setExecutor(task -> new Thread(task).start());
        server.createContext("/", exchange -> {
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.incrementAndGet();
            logins.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            if (gated.test(request)) {
                gate.join();
            }
            served.add(request);
            byte[] bytes = answer.apply(request).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, bytes.length);
            exchange.getResponseBody().write(bytes);
            exchange.close();
        });
        server.start();
    }

    /** Jolokia's answer with that JSON. */
    public static String value(Object json) {
        return "{\"status\": 200, \"value\": " + json + "}";
    }

    void answer(String body) {
        answer = request -> body;
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** A fleet of this node alone. Its timeout is longer than any test may take. */
    public Fleet fleet() {
        return fleet(System::nanoTime);
    }

    /** The same, with a clock that stands still: however slow the machine is, the node is never suspected. */
    public Fleet fleetWithStoppedClock() {
        return fleet(() -> 0);
    }

    private Fleet fleet(LongSupplier nanoClock) {
        Duration day = Duration.ofDays(1);
        return new Fleet(
                () -> List.of(Member.at(url())),
                () -> new Login("safca", "x"),
                new Fleet.Timeouts(day, day),
                nanoClock);
    }

    @Override
    public void close() {
        gate.complete(null);
        server.stop(0);
    }
}
