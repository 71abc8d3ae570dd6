package io.safca.instrument.server.undertow;

import io.safca.instrument.jboss.JbossWeave;
import io.safca.instrument.server.ServerTraits;
import io.safca.instrument.weave.Hook;
import java.util.List;

/** Undertow's request pool is the executor of its XNIO worker. */
public final class UndertowTraits implements ServerTraits {
    private static final String CONNECTORS = "io.undertow.server.Connectors";

    @Override
    public List<Hook> hooksOf(String className) {
        return className.equals(CONNECTORS)
                ? List.of(new Hook(
                        UndertowAdvice.class,
                        "executeRootHandler(Lio/undertow/server/HttpHandler;Lio/undertow/server/HttpServerExchange;)"))
                : List.of();
    }

    @Override
    public boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        return executorClass.equals(JbossWeave.POOL) && stackClasses.contains(CONNECTORS);
    }
}
