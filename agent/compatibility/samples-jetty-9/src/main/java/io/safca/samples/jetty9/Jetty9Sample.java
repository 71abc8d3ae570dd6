package io.safca.samples.jetty9;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.samples.Endpoints;
import io.safca.samples.JettyServer;
import io.safca.samples.SampleResponse;
import java.io.IOException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.handler.AbstractHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Embedded Jetty 9.4, 10 or 11. */
public final class Jetty9Sample {
    private Jetty9Sample() {}

    public static void main(String[] args) throws Exception {
        JettyServer.start(new QueuedThreadPool(JettyServer.THREADS), new SampleHandler());
    }

    /** Up to Jetty 10 the first method is called, and in Jetty 11 the second. The other one's types are never loaded. */
    public static final class SampleHandler extends AbstractHandler {
        private final Endpoints endpoints = new Endpoints();

        @Override
        public void handle(
                String path,
                Request base,
                javax.servlet.http.HttpServletRequest request,
                javax.servlet.http.HttpServletResponse response)
                throws IOException {
            serve(path, base);
        }

        public void handle(
                String path,
                Request base,
                jakarta.servlet.http.HttpServletRequest request,
                jakarta.servlet.http.HttpServletResponse response)
                throws IOException {
            serve(path, base);
        }

        private void serve(String path, Request request) throws IOException {
            SampleResponse answer = endpoints.serve(path);
            request.setHandled(true);
            request.getResponse().setStatus(answer.status());
            request.getResponse().getHttpOutput().write(answer.body().getBytes(UTF_8));
        }
    }
}
