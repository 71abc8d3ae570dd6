package io.safca.instrument.server.jetty;

import io.safca.instrument.jetty.JettyWeave;
import io.safca.instrument.server.ServerTraits;
import io.safca.instrument.weave.Hook;
import java.util.List;

/** Jetty's request pool also runs its acceptors. */
public final class JettyTraits implements ServerTraits {
    @Override
    public List<Hook> hooksOf(String className) {
        return className.equals("org.eclipse.jetty.server.Server")
                ? List.of(new Hook(
                        JettyAdvice.class,
                        "handle(Lorg/eclipse/jetty/server/Request;Lorg/eclipse/jetty/server/Response;"
                                + "Lorg/eclipse/jetty/util/Callback;)"))
                : List.of();
    }

    @Override
    public boolean marksPool(String jobClass) {
        return jobClass.equals(JettyWeave.ACCEPTOR);
    }

    @Override
    public boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        return executorClass.equals(JettyWeave.POOL)
                && (stackClasses.contains(JettyWeave.ACCEPTOR)
                        || stackClasses.contains("org.eclipse.jetty.server.internal.HttpConnection"));
    }
}
