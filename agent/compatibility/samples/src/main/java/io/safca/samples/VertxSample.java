package io.safca.samples;

import io.vertx.core.AbstractVerticle;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Handler;
import io.vertx.core.ThreadingModel;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/**
 * Vert.x, whose requests go to an unordered {@code blockingHandler}. {@code -Dstyle} may also be {@code ordered}, {@code verticle} for
 * worker verticles, or {@code executeBlocking}, which runs {@code /wait} on a named pool. {@code -Dblocked=MILLIS} is the limit of the
 * checker for blocked workers.
 */
public final class VertxSample {
    private static final Endpoints ENDPOINTS = new Endpoints();

    private VertxSample() {}

    public static void main(String[] args) {
        Vertx vertx = Vertx.vertx(new VertxOptions()
                .setWorkerPoolSize(Endpoints.THREADS)
                .setMaxEventLoopExecuteTime(TimeUnit.MINUTES.toNanos(1))
                .setMaxWorkerExecuteTime(TimeUnit.MILLISECONDS.toNanos(Long.getLong("blocked", 600_000))));
        String style = System.getProperty("style", "unordered");
        switch (style) {
            case "verticle" ->
                vertx.deployVerticle(
                        Worker.class.getName(),
                        new DeploymentOptions()
                                .setThreadingModel(ThreadingModel.WORKER)
                                .setInstances(2));
            case "executeBlocking" -> {
                WorkerExecutor partner = vertx.createSharedWorkerExecutor("partner", 2);
                listen(vertx, request -> {
                    Callable<SampleResponse> work = () -> ENDPOINTS.serve(request.path());
                    (request.path().equals("/wait")
                                    ? partner.executeBlocking(work, false)
                                    : vertx.executeBlocking(work, false))
                            .onComplete(
                                    done -> answer(request, done.succeeded() ? done.result() : SampleResponse.of(500)));
                });
            }
            default -> {
                Router router = Router.router(vertx);
                router.route().blockingHandler(routing -> serve(routing.request()), style.equals("ordered"));
                listen(vertx, router);
            }
        }
    }

    private static void listen(Vertx vertx, Handler<HttpServerRequest> handler) {
        vertx.createHttpServer().requestHandler(handler).listen(Endpoints.PORT, Endpoints.HOST);
    }

    private static void serve(HttpServerRequest request) {
        answer(request, ENDPOINTS.serve(request.path()));
    }

    private static void answer(HttpServerRequest request, SampleResponse answer) {
        request.response().setStatusCode(answer.status()).end(answer.body());
    }

    /** It has no router. */
    public static final class Worker extends AbstractVerticle {
        @Override
        public void start() {
            listen(vertx, VertxSample::serve);
        }
    }
}
