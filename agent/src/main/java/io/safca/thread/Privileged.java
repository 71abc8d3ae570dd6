package io.safca.thread;

import java.security.AccessController;
import java.security.PrivilegedAction;
import org.jspecify.annotations.Nullable;

/**
 * Runs the agent's own work with the agent's permissions. Under a security manager it would otherwise have only those of the
 * application's code further down the stack. No task is ever run in here.
 */
@SuppressWarnings("removal") // Up to JDK 23, applications can install a security manager.
public final class Privileged {
    private static final boolean NEEDED = Runtime.version().feature() < 24;

    private Privileged() {}

    public static <T extends @Nullable Object> T get(PrivilegedAction<T> action) {
        return NEEDED ? AccessController.doPrivileged(action) : action.run();
    }

    public static void run(Runnable action) {
        get(new Action(action));
    }

    /** A class, since a lambda here would add to the application's start-up. */
    private record Action(Runnable body) implements PrivilegedAction<Boolean> {
        @Override
        public Boolean run() {
            body.run();
            return true;
        }
    }
}
