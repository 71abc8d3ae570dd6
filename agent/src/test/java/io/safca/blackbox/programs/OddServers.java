package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.named;
import static io.safca.blackbox.programs.Programs.require;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;

/** Starts the server that the property {@code server} names, has it answer some requests, and goes on as {@link RemoteControlled}. */
public final class OddServers {
    private OddServers() {}

    public static void main(String[] args) throws Exception {
        ExecutorService shared = Executors.newCachedThreadPool(named("shared"));
        int port = switch (System.getProperty("server")) {
            case "jetty" -> Jetty.serve();
            case "caller-runs" ->
                httpServer(new ThreadPoolExecutor(
                        4,
                        4,
                        0,
                        TimeUnit.SECONDS,
                        new LinkedBlockingQueue<>(),
                        named("web"),
                        new ThreadPoolExecutor.CallerRunsPolicy()));
            case "shared-cached" -> httpServer(shared);
            default -> httpServer(null);
        };
        for (int i = 0; i < 60; i++) {
            try (InputStream answer =
                    URI.create("http://127.0.0.1:" + port).toURL().openStream()) {
                require(answer.read() == -1, "an answer is wrong");
            }
        }
        for (int i = 0; i < 60; i++) {
            shared.submit(() -> {}).get();
        }
        RemoteControlled.main(args);
    }

    private static int httpServer(ExecutorService executor) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.setExecutor(executor);
        server.start();
        return server.getAddress().getPort();
    }

    private static final class Jetty extends Handler.Abstract {
        static int serve() throws Exception {
            Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            server.setHandler(new Jetty());
            server.start();
            return ((ServerConnector) server.getConnectors()[0]).getLocalPort();
        }

        @Override
        public boolean handle(Request request, Response response, Callback callback) {
            callback.succeeded();
            return true;
        }
    }
}
