package io.safca.thread;

import io.safca.protocol.script.PoolName;
import java.util.concurrent.ThreadFactory;

/** Makes virtual threads, though the agent is compiled for JDK 17. It loads only where they are asked for. */
public final class VirtualThreads {
    private static final ThreadFactory FACTORY = find();

    private VirtualThreads() {}

    public static ThreadFactory factory(PoolName pool) {
        return worker -> {
            Thread thread = FACTORY.newThread(worker);
            thread.setName(pool + "-virtual-" + thread.getId());
            return thread;
        };
    }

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
