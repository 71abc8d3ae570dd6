package io.safca.instrument;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Tells an executor's own jobs from the application's tasks. Some of Jetty's never end, and are not stuck. */
final class Housekeeping {
    /** A job that does nothing, so that an idle worker wakes and asks whether it is to leave. */
    static final Runnable NUDGE = new Nudge();

    /** Its lambdas select, and its inner classes open and close connections. */
    private static final String SELECTOR = "org.eclipse.jetty.io.ManagedSelector";

    /** The other classes whose instances, or whose lambdas, are such jobs. */
    private static final List<String> CLASSES = List.of(
            Nudge.class.getName(),
            JettyWeave.POOL,
            JettyWeave.STRATEGY,
            ServerPools.JETTY_ACCEPTOR,
            "org.eclipse.jetty.util.thread.ReservedThreadExecutor$ReservedThread");

    private static final ClassValue<Boolean> OF_CLASS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> job) {
            return isClass(job.getName());
        }
    };

    private Housekeeping() {}

    static boolean is(Object job) {
        return OF_CLASS.get(job.getClass());
    }

    static boolean isClass(String name) {
        int lambda = name.indexOf("$$Lambda");
        return name.startsWith(SELECTOR) || CLASSES.contains(lambda < 0 ? name : name.substring(0, lambda));
    }

    /** The one call that the agent makes to an application's {@code execute}. */
    static void nudge(@Nullable Object executor) {
        try {
            if (executor != null) {
                ((Executor) executor).execute(NUDGE);
            }
        } catch (RejectedExecutionException stopped) {
            // Its workers are leaving anyway.
        }
    }

    private static final class Nudge implements Runnable {
        @Override
        public void run() {}
    }
}
