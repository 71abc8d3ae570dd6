package io.safca.thread;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Threads for whatever the application could block: its thread factory, its executor's lock, its stderr. The loop and the
 * operator never do those things themselves, so a hung application cannot hang its rescue. Each user has at most one background task
 * under way, which bounds the threads.
 */
public final class AgentThreads {
    private static final ThreadGroup GROUP = ownGroup();

    private AgentThreads() {}

    public static void run(Runnable task) {
        Threads.EXECUTOR.execute(task);
    }

    /** An unstarted thread of the agent's, which takes nothing from the thread that makes it. */
    public static Thread daemon(String name, Runnable body) {
        return Privileged.get(() -> {
            Thread thread = new Thread(GROUP, () -> Privileged.run(body), name, 0, false);
            thread.setDaemon(true);
            thread.setContextClassLoader(AgentThreads.class.getClassLoader());
            return thread;
        });
    }

    public static boolean isAgents(@Nullable ThreadGroup group) {
        return group == GROUP;
    }

    /**
     * Beside the application's group, not inside it: programs count, join and interrupt the threads of their own. A thread
     * that one of the agent's starts, as the JDK's HTTP server and client do, is in this group too.
     */
    private static ThreadGroup ownGroup() {
        try {
            ThreadGroup root = Thread.currentThread().getThreadGroup();
            while (root.getParent() != null) {
                root = root.getParent();
            }
            return new ThreadGroup(root, "safca");
        } catch (SecurityException e) {
            return new ThreadGroup("safca");
        }
    }

    private static final class Threads {
        static final Executor EXECUTOR = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                5,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                worker -> daemon("safca-background", worker));
    }
}
