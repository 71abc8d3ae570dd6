package io.safca.instrument.jetty;

import io.safca.instrument.adapter.Reflection;
import io.safca.instrument.adapter.WakeUpJob;
import io.safca.thread.Privileged;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells an executor's own jobs from the application's tasks. Some of Jetty's never end, and are not stuck. A subclass of the pool may
 * wrap every job, as {@code MonitoredQueuedThreadPool} does, so it is the innermost job that counts.
 */
public final class JobClass {
    private static final int DEEPEST = 4;

    /** Its lambdas select, and its inner classes open and close connections. */
    private static final String SELECTOR = "org.eclipse.jetty.io.ManagedSelector";

    /** The other classes whose instances, or whose lambdas, are housekeeping. */
    private static final List<String> HOUSEKEEPING = List.of(
            WakeUpJob.class.getName(),
            JettyWeave.POOL,
            JettyWeave.STRATEGY,
            JettyWeave.OLD_STRATEGY,
            JettyWeave.ACCEPTOR,
            "org.eclipse.jetty.util.thread.ReservedThreadExecutor$ReservedThread");

    /** The wrappers that an executor puts around a task itself, and that the application has never seen. */
    private static final List<String> EXECUTORS_WRAPPERS = List.of(
            "org.eclipse.jetty.util.thread.MonitoredQueuedThreadPool$1",
            "org.jboss.threads.ContextClassLoaderSavingRunnable",
            "org.jboss.threads.EnhancedQueueExecutor$Task");

    private static final ClassValue<JobClass> OF_CLASS = new ClassValue<>() {
        @Override
        protected JobClass computeValue(Class<?> type) {
            return Privileged.get(() -> new JobClass(type));
        }
    };

    private final boolean housekeeping;
    private final boolean executorsWrapper;
    private final @Nullable Field wrapped;

    private JobClass(Class<?> type) {
        housekeeping = isHousekeeping(type.getName());
        executorsWrapper = EXECUTORS_WRAPPERS.contains(type.getName());
        wrapped = housekeeping ? null : wrappedBy(type);
    }

    /** A final field gives the same answer when the job arrives as when it begins. */
    private static @Nullable Field wrappedBy(Class<?> type) {
        try {
            for (Field field : type.getDeclaredFields()) {
                if (field.getType() == Runnable.class
                        && (field.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) == Modifier.FINAL
                        && field.trySetAccessible()) {
                    return field;
                }
            }
        } catch (LinkageError e) {
            // The class of another field is missing, which the application itself may never notice.
        }
        return null;
    }

    /** The housekeeping job that this is or wraps; null for a task. */
    public static @Nullable Object housekeepingIn(Object job) {
        Object inner = job;
        for (int depth = 0; inner != null && depth < DEEPEST; depth++) {
            JobClass type = OF_CLASS.get(inner.getClass());
            if (type.housekeeping) {
                return inner;
            }
            inner = type.wrapped == null ? null : Reflection.readNullable(type.wrapped, inner);
        }
        return null;
    }

    /** The job as it was given to the executor. */
    public static Runnable submitted(Runnable job) {
        JobClass type = OF_CLASS.get(job.getClass());
        return type.executorsWrapper
                        && type.wrapped != null
                        && Reflection.readNullable(type.wrapped, job) instanceof Runnable inner
                ? inner
                : job;
    }

    static boolean isHousekeeping(String className) {
        int lambda = className.indexOf("$$Lambda");
        return className.startsWith(SELECTOR)
                || HOUSEKEEPING.contains(lambda < 0 ? className : className.substring(0, lambda));
    }
}
