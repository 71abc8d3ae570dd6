package io.safca.instrument;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The private members of the JDK's executor. The agent reads fields, not getters, which a subclass may have overridden to
 * do anything. Reflection links at once, where a method handle would spin classes at its first use, on a worker's way out.
 */
final class JdkInternals {
    private static final Class<?> EXECUTOR = ThreadPoolExecutor.class;
    private static final Field CTL = field(EXECUTOR, "ctl");
    private static final Field CORE = field(EXECUTOR, "corePoolSize");
    private static final Field MAXIMUM = field(EXECUTOR, "maximumPoolSize");
    private static final Field QUEUE = field(EXECUTOR, "workQueue");
    private static final Field HANDLER = field(EXECUTOR, "handler");
    private static final Field FACTORY = field(EXECUTOR, "threadFactory");
    private static final Field MAIN_LOCK = field(EXECUTOR, "mainLock");
    private static final Field WORKERS = field(EXECUTOR, "workers");
    private static final Method ADD_WORKER = method(EXECUTOR, "addWorker", Runnable.class, boolean.class);
    private static final Method INTERRUPT_IDLE = method(EXECUTOR, "interruptIdleWorkers");
    private static final Class<?> WORKER = workerClass();
    private static final Field WORKER_THREAD = field(WORKER, "thread");
    private static final Method WORKER_IS_LOCKED = method(WORKER, "isLocked");
    private static final Field FUTURE_STATE = field(FutureTask.class, "state");
    private static final Field FUTURE_EXCEPTIONAL = field(FutureTask.class, "EXCEPTIONAL");
    private static final Field INHERITED_LOCALS = field(Thread.class, "inheritableThreadLocals");

    private JdkInternals() {}

    /** Throws if a member is missing. */
    static void check() {
        if (!AbstractQueuedSynchronizer.class.isAssignableFrom(WORKER) || CTL.getType() != AtomicInteger.class) {
            throw new IllegalStateException("its shape is unknown");
        }
    }

    static int core(Object executor) {
        return readInt(CORE, executor);
    }

    static int maximum(Object executor) {
        return readInt(MAXIMUM, executor);
    }

    static BlockingQueue<?> queue(Object executor) {
        return (BlockingQueue<?>) read(QUEUE, executor);
    }

    static RejectedExecutionHandler handler(Object executor) {
        return (RejectedExecutionHandler) read(HANDLER, executor);
    }

    static Object factory(Object executor) {
        return read(FACTORY, executor);
    }

    static ReentrantLock mainLock(Object executor) {
        return (ReentrantLock) read(MAIN_LOCK, executor);
    }

    /** Guarded by {@link #mainLock}. */
    static Set<?> workers(Object executor) {
        return (Set<?>) read(WORKERS, executor);
    }

    /** The run state is the high bits of {@code ctl}, and only running is negative. */
    static boolean isShutdown(Object executor) {
        return ((AtomicInteger) read(CTL, executor)).get() >= 0;
    }

    static void decrementWorkerCount(Object executor) {
        ((AtomicInteger) read(CTL, executor)).decrementAndGet();
    }

    static boolean addWorker(Object executor, @Nullable Runnable firstTask, boolean core) {
        return (Boolean) invoke(ADD_WORKER, executor, firstTask, core);
    }

    static void interruptIdleWorkers(Object executor) {
        invoke(INTERRUPT_IDLE, executor);
    }

    /** Null if the thread factory gave none. */
    static @Nullable Thread threadOf(Object worker) {
        return (Thread) read(WORKER_THREAD, worker);
    }

    static boolean isRunningTask(Object worker) {
        return (Boolean) invoke(WORKER_IS_LOCKED, worker);
    }

    static boolean hasFailed(FutureTask<?> task) {
        return readInt(FUTURE_STATE, task) == readInt(FUTURE_EXCEPTIONAL, task);
    }

    static void clearInheritedLocals(Thread unstarted) {
        try {
            INHERITED_LOCALS.set(unstarted, null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError(owner.getName() + " has no field " + name, e);
        }
    }

    static int readInt(Field field, Object owner) {
        try {
            return field.getInt(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> workerClass() {
        try {
            return Class.forName(EXECUTOR.getName() + "$Worker", false, null);
        } catch (ClassNotFoundException e) {
            throw new LinkageError(EXECUTOR.getName() + " has no Worker", e);
        }
    }

    private static Method method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            Method method = owner.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new LinkageError(owner.getName() + " has no method " + name, e);
        }
    }

    private static Object invoke(Method method, Object owner, @Nullable Object... arguments) {
        try {
            return method.invoke(owner, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
