package io.safca.instrument.server.vertx;

import io.safca.instrument.adapter.Reflection;
import io.safca.instrument.server.ServerTraits;
import io.safca.instrument.weave.Hook;
import io.safca.thread.Privileged;
import java.lang.reflect.Field;
import java.util.List;

/**
 * Vert.x runs blocking work on its workers. It keeps ordered tasks in a queue of its own, which is one task to the pool, so no number of
 * threads changes their order. A named worker pool is a deliberate limit, unless requests are handled on it.
 */
public final class VertxTraits implements ServerTraits {
    private static final String BLOCKING = "io.vertx.ext.web.impl.BlockingHandlerDecorator";
    private static final String THREAD = "io.vertx.core.impl.VertxThread";
    private static final long FAR_FUTURE = Long.MAX_VALUE / 2;

    /** A worker verticle runs these on a worker. Only the router sees HTTP/2. */
    private static final List<String> HANDLERS = List.of(
            "io.vertx.ext.web.impl.RouterImpl",
            "io.vertx.core.http.impl.Http1xServerRequestHandler",
            "io.vertx.core.http.impl.http1.Http1ServerRequestHandler");

    @Override
    public List<Hook> hooksOf(String className) {
        if (className.equals(BLOCKING)) {
            return List.of(new Hook(
                    VertxAdvice.class, "lambda$handle$0(Lio/vertx/ext/web/Route;Lio/vertx/ext/web/RoutingContext;"));
        }
        return HANDLERS.contains(className)
                ? List.of(new Hook(VertxAdvice.class, "handle(Lio/vertx/core/http/HttpServerRequest;)"))
                : List.of();
    }

    @Override
    public boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        return stackClasses.contains(BLOCKING) || HANDLERS.stream().anyMatch(stackClasses::contains);
    }

    @Override
    public boolean namesPool(String thread) {
        return thread.startsWith("vert.x-worker-thread-");
    }

    @Override
    public boolean carriesApplicationTasks() {
        return true;
    }

    /** Its checker would log a stack every second for each worker that is held for long, unless its task starts in the far future. */
    @Override
    public void watchCurrentThread(boolean watched) {
        Thread thread = Thread.currentThread();
        for (Class<?> type = thread.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals(THREAD)) {
                Class<?> owner = type;
                Privileged.run(() -> setStart(owner, thread, System.nanoTime() + (watched ? 0 : FAR_FUTURE)));
            }
        }
    }

    /** Older versions keep it in the thread itself. */
    private static void setStart(Class<?> threadClass, Thread thread, long start) {
        for (Field field : threadClass.getDeclaredFields()) {
            if (field.getName().equals("execStart")) {
                moveStart(Reflection.field(threadClass, "execStart"), thread, start);
            } else if (field.getName().equals("info")) {
                Object info = Reflection.read(Reflection.field(threadClass, "info"), thread);
                moveStart(Reflection.field(field.getType(), "startTime"), info, start);
            }
        }
    }

    /** It is 0 where Vert.x times no tasks, and then nothing would ever stop a clock that had been started. */
    private static void moveStart(Field field, Object owner, long start) {
        if ((Long) Reflection.read(field, owner) != 0) {
            Reflection.write(field, owner, start);
        }
    }
}
