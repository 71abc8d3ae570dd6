package io.safca.blackbox.programs;

import java.util.concurrent.atomic.AtomicInteger;

/** What an agent from a {@code FaultInjectingJar} calls wherever it could fail. It is on the boot class path, where the agent can see it. */
public final class FaultInjector {
    private static final AtomicInteger LEFT = new AtomicInteger();
    private static final AtomicInteger BLOWN = new AtomicInteger();

    private FaultInjector() {}

    /** Makes that call from now throw. */
    public static void light(int calls) {
        LEFT.set(calls);
    }

    public static int blown() {
        return BLOWN.get();
    }

    public static void burn() {
        if (LEFT.decrementAndGet() == 0) {
            boolean error = BLOWN.incrementAndGet() % 2 == 0;
            System.out.println("planted at " + new Throwable().getStackTrace()[1]);
            if (error) {
                throw new OutOfMemoryError("planted");
            }
            throw new IllegalStateException("planted");
        }
    }
}
