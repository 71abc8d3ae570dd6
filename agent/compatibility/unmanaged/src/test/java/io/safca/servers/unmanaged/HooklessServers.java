package io.safca.servers.unmanaged;

import org.glassfish.grizzly.http.server.HttpHandler;
import org.glassfish.grizzly.http.server.HttpServer;
import org.glassfish.grizzly.http.server.NetworkListener;
import org.glassfish.grizzly.http.server.Request;
import org.glassfish.grizzly.http.server.Response;
import reactor.netty.http.client.HttpClient;

/** Serves on Grizzly and calls that with Reactor Netty's client. After a line of input, it also serves on Reactor Netty. */
public final class HooklessServers {
    private HooklessServers() {}

    public static void main(String[] args) throws Exception {
        HttpServer grizzly = new HttpServer();
        NetworkListener listener = new NetworkListener("web", "127.0.0.1", 0);
        grizzly.addListener(listener);
        grizzly.getServerConfiguration().addHttpHandler(new HttpHandler() {
            @Override
            public void service(Request request, Response response) {}
        });
        grizzly.start();
        call(listener.getPort());
        System.in.read();
        call(reactor.netty.http.server.HttpServer.create()
                .host("127.0.0.1")
                .handle((request, response) -> response.send())
                .bindNow()
                .port());
        System.in.readAllBytes();
        System.exit(0);
    }

    private static void call(int port) {
        System.out.println("answered "
                + HttpClient.create()
                        .get()
                        .uri("http://127.0.0.1:" + port)
                        .response()
                        .block()
                        .status()
                        .code());
    }
}
