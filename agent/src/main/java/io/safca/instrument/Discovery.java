package io.safca.instrument;

import io.safca.instrument.adapter.Reflection;
import io.safca.instrument.adapter.ThreadContext;
import io.safca.instrument.jboss.JbossWeave;
import io.safca.instrument.jetty.JettyWeave;
import io.safca.instrument.watched.ForkJoinAdapter;
import io.safca.instrument.watched.WatchWeave;
import io.safca.thread.ThreadFacts;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the executors that are older than the agent from their threads, since a pool that is idle or hung runs no hook. A
 * thread's task is the executor's worker, often inside a few wrappers, and the worker is an inner class of the executor.
 */
final class Discovery {
    private static final int DEEPEST = 5;
    private static final Set<String> WORKERS = Set.of(
            Family.JDK.className() + "$Worker",
            Family.TOMCAT.className() + "$Worker",
            JettyWeave.RUNNER,
            JbossWeave.BODY);

    private Discovery() {}

    static Set<Object> executors() {
        Set<Object> executors = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Thread thread : ThreadFacts.all()) {
            try {
                Object executor = executorOf(thread);
                if (executor != null) {
                    executors.add(executor);
                }
            } catch (RuntimeException | LinkageError e) {
                // One odd thread must not hide the other pools. Its own is still adopted at its next task.
            }
        }
        return executors;
    }

    private static @Nullable Object executorOf(Thread thread) {
        for (Class<?> type = thread.getClass(); type != Thread.class; type = type.getSuperclass()) {
            if (type.getName().equals(WatchWeave.FORK_JOIN_THREAD)) {
                return ForkJoinAdapter.poolOf(thread);
            }
        }
        Object holder = ThreadContext.holderOf(thread);
        Object task = Reflection.readNullable(
                holder == thread
                        ? Reflection.field(Thread.class, "target")
                        : Reflection.field(holder.getClass(), "task"),
                holder);
        return search(task != null ? task : thread, DEEPEST);
    }

    /** A wrapper holds its task in a field, or, as XNIO's does, in the anonymous class that encloses it. */
    private static boolean leadsInwards(Field field) {
        return field.getType() == Runnable.class
                || (field.isSynthetic() && field.getType().isAnonymousClass());
    }

    private static @Nullable Object search(Object task, int depth) {
        if (WORKERS.contains(task.getClass().getName())) {
            return Reflection.read(Reflection.field(task.getClass(), "this$0"), task);
        }
        for (Class<?> type = task.getClass();
                depth > 0 && type != null && type != Thread.class;
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (leadsInwards(field) && !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    Object inner = Reflection.readNullable(field, task);
                    Object executor = inner == null ? null : search(inner, depth - 1);
                    if (executor != null) {
                        return executor;
                    }
                }
            }
        }
        return null;
    }
}
