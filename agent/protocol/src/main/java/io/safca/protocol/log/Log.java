package io.safca.protocol.log;

import io.safca.protocol.Text;
import io.safca.protocol.config.LogTarget;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPLogger;

/**
 * The agent's logger, from INFO up, with one line for each message. It does not come from {@code LoggerFactory}, which obeys
 * the application's {@code slf4j.provider}.
 */
@SuppressWarnings("serial") // SLF4J's base class is serializable; this one is never serialized.
public final class Log extends LegacyAbstractLogger {
    private final Consumer<String> lines;

    private Log(Consumer<String> lines) {
        this.name = "safca";
        this.lines = lines;
    }

    public static Logger to(LogTarget target) {
        if (target instanceof LogTarget.Off) {
            return NOPLogger.NOP_LOGGER;
        }
        Log stderr = new Log(line -> System.err.println(line));
        return target instanceof LogTarget.File file
                ? new Log(new LogFile(file.path(), LogFile.MAX_BYTES, stderr.lines))
                : stderr;
    }

    static String line(Level level, String message) {
        return level + " safca - " + Text.plain(message);
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable cause) {
        lines.accept(line(
                level, MessageFormatter.basicArrayFormat(pattern, arguments) + (cause == null ? "" : ": " + cause)));
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return false;
    }

    @Override
    public boolean isInfoEnabled() {
        return true;
    }

    @Override
    public boolean isWarnEnabled() {
        return true;
    }

    @Override
    public boolean isErrorEnabled() {
        return true;
    }
}
