package io.safca.instrument;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.WorkerState;
import io.safca.pool.WovenJvm;
import io.safca.protocol.state.Kind;
import io.undertow.Undertow;
import io.undertow.server.HttpHandler;
import io.undertow.server.handlers.BlockingHandler;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two servers run their hooked method again wherever the application passes a request on. That pool is not theirs. */
class ServerHookTest {
    private final Pools pools = WovenJvm.POOLS;
    private final ExecutorService applications = Executors.newFixedThreadPool(2);

    @AfterEach
    void stop() {
        applications.shutdownNow();
    }

    @Test
    void undertowsWorkerIsARequestPoolAndAnExecutorThatAHandlerDispatchesToIsNot() throws IOException {
        CompletableFuture<Pool> worker = new CompletableFuture<>();
        HttpHandler answer = exchange -> exchange.setStatusCode(202);
        Undertow server = Undertow.builder()
                .addHttpListener(0, "127.0.0.1")
                .setHandler(new BlockingHandler(exchange -> {
                    worker.complete(WorkerState.of(Thread.currentThread()).pool());
                    exchange.dispatch(applications, answer);
                }))
                .build();
        server.start();
        try {
            assertThat(statusFrom(
                            (InetSocketAddress) server.getListenerInfo().get(0).getAddress()))
                    .isEqualTo(202);

            assertThat(worker.join().shape().kind()).isEqualTo(Kind.REQUEST);
            assertThat(pools.of(applications).shape().kind()).isEqualTo(Kind.ORDINARY);
        } finally {
            server.stop();
        }
    }

    @Test
    void anHttpServersExecutorIsARequestPoolAndOneThatAFilterPassesTheChainToIsNot() throws IOException {
        ExecutorService servers = Executors.newFixedThreadPool(2);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(servers);
        server.createContext("/", exchange -> {
                    exchange.sendResponseHeaders(202, -1);
                    exchange.close();
                })
                .getFilters()
                .add(new PassingOn());
        server.start();
        try {
            assertThat(statusFrom(server.getAddress())).isEqualTo(202);

            assertThat(pools.of(servers).shape().reason()).isEqualTo("it runs the requests of HttpServer");
            assertThat(pools.of(applications).shape().kind()).isEqualTo(Kind.ORDINARY);
        } finally {
            server.stop(0);
            servers.shutdownNow();
        }
    }

    private static int statusFrom(InetSocketAddress server) throws IOException {
        var connection = (HttpURLConnection)
                URI.create("http://127.0.0.1:" + server.getPort()).toURL().openConnection(Proxy.NO_PROXY);
        try {
            return connection.getResponseCode();
        } finally {
            connection.disconnect();
        }
    }

    private final class PassingOn extends Filter {
        @Override
        public void doFilter(HttpExchange exchange, Chain chain) {
            var unused = applications.submit(() -> {
                chain.doFilter(exchange);
                return null;
            });
        }

        @Override
        public String description() {
            return "passes the request on";
        }
    }
}
