package io.safca.instrument.server.jetty;

import io.safca.instrument.jetty.JettyWeave;
import io.safca.instrument.server.ServerTraits;
import io.safca.instrument.weave.Hook;
import java.util.List;
import java.util.Map;

/** Jetty's request pool also runs its acceptors. */
public final class JettyTraits implements ServerTraits {
    private static final String SERVER = "org/eclipse/jetty/server/";

    @Override
    public List<Hook> hooksOf(String className) {
        if (!className.equals("org.eclipse.jetty.server.Server")) {
            return List.of();
        }
        String standIn = ChannelAdvice.class.getName().replace('.', '/') + "$";
        return List.of(
                new Hook(
                        JettyAdvice.class,
                        "handle(L" + SERVER + "Request;L" + SERVER + "Response;Lorg/eclipse/jetty/util/Callback;)"),
                new Hook(
                        ChannelAdvice.class.getName(),
                        List.of("handle(L" + SERVER + "HttpChannel;)"),
                        Map.of(
                                standIn + "HttpChannel", SERVER + "HttpChannel",
                                standIn + "Request", SERVER + "Request",
                                standIn + "Response", SERVER + "Response")));
    }

    @Override
    public boolean marksPool(String jobClass) {
        return jobClass.equals(JettyWeave.ACCEPTOR);
    }

    @Override
    public boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        return executorClass.equals(JettyWeave.POOL)
                && (stackClasses.contains(JettyWeave.ACCEPTOR)
                        || stackClasses.contains("org.eclipse.jetty.server.internal.HttpConnection")
                        || stackClasses.contains("org.eclipse.jetty.server.HttpConnection"));
    }
}
