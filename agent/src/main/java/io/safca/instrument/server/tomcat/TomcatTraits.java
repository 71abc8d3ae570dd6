package io.safca.instrument.server.tomcat;

import io.safca.instrument.jdk.ExecutorInternals;
import io.safca.instrument.server.ServerTraits;
import io.safca.instrument.weave.Hook;
import java.util.List;

/** Tomcat makes the pool of a connector, or one that connectors share. */
public final class TomcatTraits implements ServerTraits {
    @Override
    public List<Hook> hooksOf(String className) {
        return className.equals("org.apache.catalina.connector.CoyoteAdapter")
                ? List.of(new Hook(
                        TomcatAdvice.class, "service(Lorg/apache/coyote/Request;Lorg/apache/coyote/Response;)"))
                : List.of();
    }

    @Override
    public boolean makesPool(String className) {
        return className.equals("org.apache.tomcat.util.net.AbstractEndpoint")
                || className.equals("org.apache.catalina.core.StandardThreadExecutor");
    }

    @Override
    public boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        // An old Tomcat's executor is the JDK's.
        boolean tomcats = executorClass.equals(ExecutorInternals.TOMCAT)
                || stackClasses.contains("org.apache.tomcat.util.threads.TaskThread$WrappingRunnable");
        return tomcats
                && (thread.matches("(https?|ajp|catalina)-.*exec-\\d+")
                        || stackClasses.contains("org.apache.tomcat.util.net.SocketProcessorBase"));
    }
}
