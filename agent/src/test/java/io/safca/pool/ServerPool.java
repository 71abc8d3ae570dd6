package io.safca.pool;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;

/**
 * A server's request pool, set up as that server does it.
 *
 * @param threads the executor's own count of them
 */
record ServerPool(Executor executor, IntSupplier maximum, IntSupplier threads, Runnable stop) {
    static final int SIZE = 4;

    enum Family {
        TOMCAT,
        JETTY,
        JBOSS;

        ServerPool start() {
            WovenJvm.POOLS.expunge(); // Installs the weaver before the executor is made.
            return switch (this) {
                case TOMCAT -> tomcat(new TaskQueue());
                case JETTY -> jetty(new QueuedThreadPool(SIZE, 1));
                case JBOSS -> jboss();
            };
        }
    }

    static ServerPool tomcat(TaskQueue queue) {
        var pool = new org.apache.tomcat.util.threads.ThreadPoolExecutor(
                1, SIZE, 1, TimeUnit.HOURS, queue, new TaskThreadFactory("http-exec-", true, Thread.NORM_PRIORITY));
        queue.setParent(pool);
        return new ServerPool(pool, pool::getMaximumPoolSize, pool::getPoolSize, pool::shutdown);
    }

    static ServerPool jetty(QueuedThreadPool pool) {
        pool.setReservedThreads(0);
        LifeCycle.start(pool);
        return new ServerPool(pool, pool::getMaxThreads, pool::getThreads, () -> LifeCycle.stop(pool));
    }

    private static ServerPool jboss() {
        EnhancedQueueExecutor pool = new EnhancedQueueExecutor.Builder()
                .setCorePoolSize(1)
                .setMaximumPoolSize(SIZE)
                .setKeepAliveTime(Duration.ofHours(1))
                .setRegisterMBean(false)
                .setThreadFactory(worker -> new Thread(worker, "XNIO-1 task-1"))
                .build();
        return new ServerPool(pool, pool::getMaximumPoolSize, pool::getPoolSize, pool::shutdown);
    }
}
