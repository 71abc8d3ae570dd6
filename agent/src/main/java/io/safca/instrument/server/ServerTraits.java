package io.safca.instrument.server;

import io.safca.instrument.weave.Hook;
import java.util.List;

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

    /** See {@link io.safca.pool.source.Server#timesHeldRequests}. */
    default boolean timesHeldRequests() {
        return false;
    }
}
