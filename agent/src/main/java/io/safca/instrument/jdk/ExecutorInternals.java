package io.safca.instrument.jdk;

import io.safca.instrument.adapter.Reflection;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The private members of the JDK's executor, or of Tomcat's fork of it. The agent reads fields, not getters, which a
 * subclass may have overridden to do anything. An instance holds its class, so nothing of the agent's may keep one.
 */
public final class ExecutorInternals {
    public static final String JDK = "java.util.concurrent.ThreadPoolExecutor";
    public static final String TOMCAT = "org.apache.tomcat.util.threads.ThreadPoolExecutor";

    private static final ClassValue<ExecutorInternals> OF_CLASS = new ClassValue<>() {
        @Override
        protected ExecutorInternals computeValue(Class<?> type) {
            Class<?> base = ThreadPoolExecutor.class.isAssignableFrom(type)
                    ? ThreadPoolExecutor.class
                    : Reflection.superclass(type, TOMCAT);
            return base == type ? new ExecutorInternals(base) : get(base);
        }
    };

    private static final Set<String> PLAIN_HANDLERS =
            Set.of(JDK + "$AbortPolicy", TOMCAT + "$AbortPolicy", TOMCAT + "$RejectPolicy", TOMCAT + "$RejectHandler");

    private final Field ctl;
    private final Field core;
    private final Field maximum;
    private final Field queue;
    private final Field handler;
    private final Field factory;
    private final Field mainLock;
    private final Field workers;
    private final Method addWorker;
    private final Method interruptIdle;
    private final Field workerThread;
    private final Field workerFirstTask;
    private final Field workerCompleted;
    private final Method workerIsLocked;

    private ExecutorInternals(Class<?> executor) {
        ctl = Reflection.field(executor, "ctl");
        core = Reflection.field(executor, "corePoolSize");
        maximum = Reflection.field(executor, "maximumPoolSize");
        queue = Reflection.field(executor, "workQueue");
        handler = Reflection.field(executor, "handler");
        factory = Reflection.field(executor, "threadFactory");
        mainLock = Reflection.field(executor, "mainLock");
        workers = Reflection.field(executor, "workers");
        addWorker = Reflection.method(executor, "addWorker", Runnable.class, boolean.class);
        interruptIdle = Reflection.method(executor, "interruptIdleWorkers");
        Class<?> worker = Reflection.nested(executor, "Worker");
        workerThread = Reflection.field(worker, "thread");
        workerFirstTask = Reflection.field(worker, "firstTask");
        workerCompleted = Reflection.field(worker, "completedTasks");
        workerIsLocked = Reflection.method(worker, "isLocked");
        if (!AbstractQueuedSynchronizer.class.isAssignableFrom(worker) || ctl.getType() != AtomicInteger.class) {
            throw new LinkageError("the shape of " + executor.getName() + " is unknown");
        }
    }

    /** Throws if a member is missing. */
    public static void check(Class<?> executor) {
        OF_CLASS.get(executor);
    }

    private static ExecutorInternals of(Object executor) {
        return OF_CLASS.get(executor.getClass());
    }

    static int core(Object executor) {
        return Reflection.readInt(of(executor).core, executor);
    }

    static int maximum(Object executor) {
        return Reflection.readInt(of(executor).maximum, executor);
    }

    public static BlockingQueue<?> queue(Object executor) {
        return (BlockingQueue<?>) Reflection.read(of(executor).queue, executor);
    }

    static Class<?> handler(Object executor) {
        return Reflection.read(of(executor).handler, executor).getClass();
    }

    /** Whether its handler is the executor's own, which only throws. */
    public static boolean rejectsPlainly(Object executor) {
        return PLAIN_HANDLERS.contains(handler(executor).getName());
    }

    public static Object factory(Object executor) {
        return Reflection.read(of(executor).factory, executor);
    }

    public static ReentrantLock mainLock(Object executor) {
        return (ReentrantLock) Reflection.read(of(executor).mainLock, executor);
    }

    /** Guarded by {@link #mainLock}. */
    static Set<?> workers(Object executor) {
        return (Set<?>) Reflection.read(of(executor).workers, executor);
    }

    /** The run state is the high bits of {@code ctl}, and only running is negative. */
    public static boolean isShutdown(Object executor) {
        return ctl(executor).get() >= 0;
    }

    public static void decrementWorkerCount(Object executor) {
        ctl(executor).decrementAndGet();
    }

    private static AtomicInteger ctl(Object executor) {
        return (AtomicInteger) Reflection.read(of(executor).ctl, executor);
    }

    static boolean addWorker(Object executor, @Nullable Runnable firstTask, boolean core) {
        return (Boolean) Reflection.invoke(of(executor).addWorker, executor, firstTask, core);
    }

    /** Counts a worker that has left as one of the executor's again. Its main lock keeps a shutdown out meanwhile. */
    @SuppressWarnings("unchecked") // The set is of the executor's own workers, and this is one.
    static boolean readmit(Object executor, Object worker, @Nullable Runnable firstTask) {
        AtomicInteger count = ctl(executor);
        ReentrantLock lock = mainLock(executor);
        lock.lock();
        try {
            if (count.get() >= 0) {
                return false;
            }
            Reflection.write(of(executor).workerCompleted, worker, 0L); // The executor added them up as it left.
            Reflection.write(of(executor).workerFirstTask, worker, firstTask);
            ((Set<Object>) workers(executor)).add(worker);
            count.incrementAndGet();
            return true;
        } finally {
            lock.unlock();
        }
    }

    static void interruptIdleWorkers(Object executor) {
        Reflection.invoke(of(executor).interruptIdle, executor);
    }

    /** Null if the thread factory gave none. */
    public static @Nullable Thread threadOf(Object executor, Object worker) {
        return (Thread) Reflection.readNullable(of(executor).workerThread, worker);
    }

    static boolean isRunningTask(Object executor, Object worker) {
        return (Boolean) Reflection.invoke(of(executor).workerIsLocked, worker);
    }
}
