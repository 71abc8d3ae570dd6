package io.safca.startup;

import java.util.logging.Level;

/**
 * Stands for {@code java.util.logging.Logger} in the libraries of the built jar. The real one would fix the JVM's log manager
 * as the file is read, before the application could choose its own. It has the methods that those libraries call.
 */
public final class QuietLogger {
    private QuietLogger() {}

    public static QuietLogger getLogger(String name) {
        return new QuietLogger();
    }

    public boolean isLoggable(Level level) {
        return false;
    }

    public void fine(String message) {}

    public void info(String message) {}

    public void warning(String message) {}

    public void log(Level level, String message) {}

    public void log(Level level, String message, Object parameter) {}

    public void log(Level level, String message, Object[] parameters) {}

    public void log(Level level, String message, Throwable thrown) {}
}
