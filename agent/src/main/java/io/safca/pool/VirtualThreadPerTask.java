package io.safca.pool;

import io.safca.protocol.settings.Architecture;
import java.util.concurrent.ThreadFactory;

/** VIRTUAL: as DTC, but a borrowed worker's thread is virtual, and so not made by the pool's thread factory. */
final class VirtualThreadPerTask extends ThreadPerTask {
    VirtualThreadPerTask(Pool pool, PoolShape shape, int extra) {
        super(pool, shape, extra);
    }

    @Override
    Architecture architecture() {
        return Architecture.VIRTUAL;
    }

    @Override
    boolean virtual() {
        return true;
    }

    static ThreadFactory factory(Pool pool) {
        return worker -> {
            Thread thread = Jdk21.FACTORY.newThread(worker);
            thread.setName(pool.name() + "-virtual-" + thread.getId());
            return thread;
        };
    }

    /** The agent is compiled for JDK 17. */
    private static final class Jdk21 {
        static final ThreadFactory FACTORY = find();

        private static ThreadFactory find() {
            try {
                Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
                return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                        .getMethod("factory")
                        .invoke(builder);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this JVM has no virtual threads", e);
            }
        }
    }
}
