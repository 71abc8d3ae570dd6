package io.safca.instrument.watched;

import io.safca.instrument.adapter.Reflection;
import io.safca.thread.Privileged;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;

/**
 * The private members of {@link ForkJoinPool} in JDK 17, 21 and 25. Its {@code ctl} counts the active workers in its highest 16 bits, and all
 * workers in the next 16. JDK 17 keeps both less the parallelism.
 *
 * <p>A replacement starts as the pool's own spare for a blocked worker does, and within the same maximum. But the pool's compensation
 * also takes the blocked worker off the active ones. The pool could then pass for quiescent while a stuck task runs, and after a
 * {@code shutdown} it would interrupt that task. So here both stay active.
 */
final class ForkJoinInternals {
    private static final int JDK = Runtime.version().feature();
    private static final long ONE_ACTIVE = 1L << 48;
    private static final long ONE_WORKER = 1L << 32;
    private static final long WORKERS = 0xffffL << 32;

    /** In a queue's {@code config} on JDK 17: its owner has scanned for tasks. Later ones need no such mark. */
    private static final int HAS_SCANNED = 1 << 17;

    private static final VarHandle CTL = Privileged.get(ForkJoinInternals::findCtl);
    private static final Field LIMITS = Reflection.field(ForkJoinPool.class, JDK < 25 ? "bounds" : "config");
    private static final Method CREATE_WORKER = Reflection.method(ForkJoinPool.class, "createWorker");
    private static final Method DO_EXEC = Reflection.method(ForkJoinTask.class, "doExec");

    private ForkJoinInternals() {}

    private static VarHandle findCtl() {
        try {
            return MethodHandles.privateLookupIn(ForkJoinPool.class, MethodHandles.lookup())
                    .findVarHandle(ForkJoinPool.class, "ctl", long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("ForkJoinPool.ctl", e);
        }
    }

    static boolean isAtMaximum(ForkJoinPool pool) {
        return isAtMaximum(pool, (long) CTL.getVolatile(pool));
    }

    private static boolean isAtMaximum(ForkJoinPool pool, long ctl) {
        int mostSpares = (short) (((Number) Reflection.read(LIMITS, pool)).longValue() >>> (JDK < 25 ? 16 : 32));
        int spares = (short) (ctl >>> 32) - (JDK < 21 ? 0 : parallelism(pool));
        return spares >= mostSpares;
    }

    private static int parallelism(ForkJoinPool pool) {
        return Reflection.readInt(Reflection.field(ForkJoinPool.class, "parallelism"), pool);
    }

    /** If the thread factory fails, the pool takes the counts back itself, and what the factory threw comes through. */
    static boolean addWorker(ForkJoinPool pool) {
        long ctl;
        do {
            ctl = (long) CTL.getVolatile(pool);
            if (isAtMaximum(pool, ctl)) {
                return false;
            }
        } while (!CTL.compareAndSet(pool, ctl, ((ctl + ONE_ACTIVE) & ~WORKERS) | ((ctl + ONE_WORKER) & WORKERS)));
        return (Boolean) Reflection.invoke(CREATE_WORKER, pool);
    }

    /** While a replacement counts as active, a new task may wake nobody. So its end must have the pool look for such tasks. */
    static void signalWorkAtEnd(Object ownQueue) {
        if (JDK < 21) {
            Field config = Reflection.field(ownQueue.getClass(), "config");
            Reflection.write(config, ownQueue, Reflection.readInt(config, ownQueue) | HAS_SCANNED);
        }
    }

    /** Runs a task as a worker does. {@code invoke} would also wait for it to complete, which some tasks never do. */
    static void run(ForkJoinTask<?> task) {
        Reflection.invoke(DO_EXEC, task);
    }
}
