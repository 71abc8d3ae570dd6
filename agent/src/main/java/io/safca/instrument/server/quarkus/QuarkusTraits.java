package io.safca.instrument.server.quarkus;

import io.safca.instrument.jboss.JbossWeave;
import io.safca.instrument.server.ServerTraits;
import io.safca.instrument.server.vertx.VertxAdvice;
import io.safca.instrument.weave.Hook;
import java.util.List;

/** Quarkus runs blocking endpoints on its one pool of workers, which it shares with Vert.x. */
public final class QuarkusTraits implements ServerTraits {
    private static final String REST = "org.jboss.resteasy.reactive.common.core.AbstractResteasyReactiveContext";
    private static final String CLASSIC = "io.quarkus.resteasy.runtime.standalone.VertxRequestHandler";

    @Override
    public List<Hook> hooksOf(String className) {
        return switch (className) {
            case REST -> List.of(new Hook(RestAdvice.class, "run()V"));
            case CLASSIC -> List.of(new Hook(VertxAdvice.class, "dispatch(Lio/vertx/ext/web/RoutingContext;"));
            default -> List.of();
        };
    }

    @Override
    public boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        return executorClass.equals(JbossWeave.POOL)
                && (stackClasses.contains("org.jboss.resteasy.reactive.server.handlers.InvocationHandler")
                        || stackClasses.contains(CLASSIC));
    }

    @Override
    public boolean carriesApplicationTasks() {
        return true;
    }
}
