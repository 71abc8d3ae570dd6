package io.safca.instrument.server.httpserver;

import io.safca.instrument.jdk.ExecutorInternals;
import io.safca.instrument.server.ServerTraits;
import io.safca.instrument.weave.Hook;
import io.safca.thread.Privileged;
import java.util.List;

/** The JDK's server runs requests on an executor that the application gives it. */
public final class HttpServerTraits implements ServerTraits {
    @Override
    public List<Hook> hooksOf(String className) {
        return className.equals("com.sun.net.httpserver.Filter$Chain")
                ? List.of(new Hook(HttpServerAdvice.class, "doFilter(Lcom/sun/net/httpserver/HttpExchange;)"))
                : List.of();
    }

    @Override
    public boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        return executorClass.equals(ExecutorInternals.JDK)
                && stackClasses.contains("sun.net.httpserver.ServerImpl$Exchange");
    }

    @Override
    public boolean timesHeldRequests() {
        return Privileged.get(() -> Long.getLong("sun.net.httpserver.maxRspTime", 0)) > 0;
    }
}
