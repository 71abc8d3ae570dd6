package io.safca.instrument.server;

import io.safca.instrument.weave.Hook;
import io.safca.pool.source.Server;
import io.safca.thread.Privileged;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a server takes its hooks, and how its request pool is known before they have seen a request. Applications use servers' executors
 * for their own work too, so an executor's class alone says nothing. Classes are named as {@link Class#getName} does.
 */
public interface ServerTraits {
    /** One for each shape that the class has in some version. A class takes those for which it has a method, and must take one. */
    List<Hook> hooksOf(String className);

    /** Whether an executor that this class makes is for the server's requests. */
    default boolean makesPool(String className) {
        return false;
    }

    /** Whether only the server's request pool is given housekeeping jobs of this class. */
    default boolean marksPool(String jobClass) {
        return false;
    }

    /** After an attach, whether a worker of an executor of that family's class shows by its name or its stack that it runs requests. */
    default boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        return false;
    }

    /** Whether the pool whose thread has this name is the one for its requests, provided that it takes any. */
    default boolean namesPool(String thread) {
        return false;
    }

    /**
     * A better name for a pool that is getting one; null if the pool is not this server's.
     *
     * @param stem what its threads' names give, if anything
     * @param witness one of its workers, or the thread that submits its first task
     */
    default @Nullable String poolName(@Nullable String stem, Thread witness) {
        return null;
    }

    /** Whether it gives every pool this rejection handler, and by default no queue, so that neither shows a deliberate limit. */
    default boolean rejectsWith(String handlerClass) {
        return false;
    }

    /** See {@link Server#carriesApplicationTasks}. */
    default boolean carriesApplicationTasks() {
        return false;
    }

    /** See {@link Server#dispatchedToCurrentThread}. */
    default boolean dispatchedToCurrentThread() {
        return true;
    }

    /** See {@link Server#watchCurrentThread}. */
    default void watchCurrentThread(boolean watched) {}

    /** The classes of a thread's frames. */
    static List<String> stackOf(Thread thread) {
        List<String> classes = new ArrayList<>();
        for (StackTraceElement frame : Privileged.get(thread::getStackTrace)) {
            classes.add(frame.getClassName());
        }
        return classes;
    }

    /** See {@link Server#timesHeldRequests}. */
    default boolean timesHeldRequests() {
        return false;
    }
}
