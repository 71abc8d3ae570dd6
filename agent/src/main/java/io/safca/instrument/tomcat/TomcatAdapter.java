package io.safca.instrument.tomcat;

import io.safca.instrument.adapter.FamilyAdapter;
import io.safca.instrument.adapter.Origin;
import io.safca.instrument.adapter.QueueTraits;
import io.safca.instrument.adapter.Reflection;
import io.safca.instrument.jdk.ExecutorAdapter;
import io.safca.instrument.jdk.ExecutorInternals;
import io.safca.pool.PoolShape;
import java.lang.reflect.Method;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The adapter for Tomcat's fork of the JDK's executor, and for the subclass that came before it. Its {@code TaskQueue} refuses a task in order to make the pool
 * grow, and is then forced to take it if the pool cannot.
 */
public final class TomcatAdapter extends ExecutorAdapter {

    private static final ClassValue<Method> FORCE = new ClassValue<>() {
        @Override
        protected Method computeValue(Class<?> queue) {
            return Reflection.method(queue, "force", Runnable.class);
        }
    };

    private TomcatAdapter(Object executor, Origin origin) {
        super(executor, origin);
    }

    /** Any other executor of either class gets the JDK's adapter. */
    public static FamilyAdapter of(Object executor, Origin origin) {
        return ExecutorInternals.queue(executor).getClass().getName().equals(QueueTraits.TOMCAT) && isTomcats(executor)
                ? new TomcatAdapter(executor, origin)
                : new ExecutorAdapter(executor, origin);
    }

    private static boolean isTomcats(Object executor) {
        for (Class<?> type = executor.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals(ExecutorInternals.TOMCAT)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isGeneralPurpose() {
        return false;
    }

    /** It grows to its size before it queues, but stops early if it counts borrowed threads. So the agent does it too. */
    @Override
    public PoolShape shapeOf(Object executor) {
        PoolShape own = super.shapeOf(executor);
        return new PoolShape(own.size(), own.size(), own.capacity(), own.reach(), own.kind(), own.reason());
    }

    @Override
    public boolean addWorker(@Nullable Runnable firstTask, boolean core) {
        return super.addWorker(firstTask, false);
    }

    @Override
    public boolean offerAgain(BlockingQueue<Runnable> queue, Runnable task) {
        try {
            return (Boolean) Reflection.invoke(FORCE.get(queue.getClass()), queue, task);
        } catch (RejectedExecutionException shutDown) {
            return false;
        }
    }

    @Override
    public boolean forcesRejectedTask(Object executor) {
        return ExecutorInternals.rejectsPlainly(executor) && !ExecutorInternals.isShutdown(executor);
    }
}
