package io.safca.instrument.adapter;

import io.safca.thread.AgentThreads;
import io.safca.thread.ThreadFacts;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * What a resident took from the thread that made it. A thread that the agent starts is made on whichever thread needed it,
 * and must not carry that thread's tenant, class loader, thread group or daemon flag into other people's tasks.
 *
 * @param loader null where the resident had no context class loader
 */
public record ThreadContext(
        boolean daemon,
        int priority,
        WeakReference<@Nullable ThreadGroup> group,
        @Nullable WeakReference<ClassLoader> loader) {
    private static final Field INHERITED_LOCALS = Reflection.field(Thread.class, "inheritableThreadLocals");

    static void clearInheritedLocals(Thread unstarted) {
        Reflection.write(INHERITED_LOCALS, unstarted, null);
    }

    static ThreadContext of(Thread resident) {
        ClassLoader loader = resident.getContextClassLoader();
        return new ThreadContext(
                resident.isDaemon(),
                resident.getPriority(),
                new WeakReference<>(resident.getThreadGroup()),
                loader == null ? null : new WeakReference<>(loader));
    }

    /** From JDK 19 on, a platform thread keeps its task and its group in an object of their own. */
    public static Object holderOf(Thread thread) {
        return Runtime.version().feature() < 19
                ? thread
                : Reflection.read(Reflection.field(Thread.class, "holder"), thread);
    }

    boolean isStale() {
        return loader != null && loader.refersTo(null);
    }

    /** Sets only what differs, since some kinds of thread refuse a setter. */
    @SuppressWarnings("ThreadPriorityCheck") // It copies the application's choice.
    void giveTo(Thread unstarted) {
        ThreadGroup own = group.get();
        if (own != null && AgentThreads.isAgents(unstarted.getThreadGroup())) {
            Object holder = holderOf(unstarted);
            Reflection.write(
                    Reflection.field(holder == unstarted ? Thread.class : holder.getClass(), "group"), holder, own);
        }
        boolean alwaysDaemon = ThreadFacts.isVirtual(unstarted);
        if (unstarted.isDaemon() != daemon && !alwaysDaemon) {
            unstarted.setDaemon(daemon);
        }
        if (unstarted.getPriority() != priority) {
            unstarted.setPriority(priority);
        }
        ClassLoader wanted = loader == null ? null : loader.get();
        if (isStale()) {
            wanted = ClassLoader.getSystemClassLoader();
        }
        if (unstarted.getContextClassLoader() != wanted) {
            unstarted.setContextClassLoader(wanted);
        }
    }
}
