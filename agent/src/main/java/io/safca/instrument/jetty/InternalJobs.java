package io.safca.instrument.jetty;

import io.safca.instrument.adapter.WakeUpJob;
import java.util.List;

/** Tells an executor's own jobs from the application's tasks. Some of Jetty's never end, and are not stuck. */
public final class InternalJobs {

    /** Its lambdas select, and its inner classes open and close connections. */
    private static final String SELECTOR = "org.eclipse.jetty.io.ManagedSelector";

    /** The other classes whose instances, or whose lambdas, are such jobs. */
    private static final List<String> CLASSES = List.of(
            WakeUpJob.class.getName(),
            JettyWeave.POOL,
            JettyWeave.STRATEGY,
            JettyWeave.ACCEPTOR,
            "org.eclipse.jetty.util.thread.ReservedThreadExecutor$ReservedThread");

    private static final ClassValue<Boolean> OF_CLASS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> job) {
            return isClass(job.getName());
        }
    };

    private InternalJobs() {}

    public static boolean is(Object job) {
        return OF_CLASS.get(job.getClass());
    }

    static boolean isClass(String name) {
        int lambda = name.indexOf("$$Lambda");
        return name.startsWith(SELECTOR) || CLASSES.contains(lambda < 0 ? name : name.substring(0, lambda));
    }
}
