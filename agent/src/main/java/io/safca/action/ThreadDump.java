package io.safca.action;

import io.safca.protocol.Text;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;

/** Every platform thread's stack, laid out as {@code jstack} does. {@code ThreadInfo.toString} stops at eight frames. */
final class ThreadDump {
    private ThreadDump() {}

    /** It does not ask which threads own locks of {@code java.util.concurrent}: that walks the whole heap. */
    static String take() {
        StringBuilder text = new StringBuilder();
        for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(true, false)) {
            text.append('"')
                    .append(Text.plain(thread.getThreadName()))
                    .append("\" #")
                    .append(thread.getThreadId())
                    .append(thread.isDaemon() ? " daemon" : "")
                    .append("\n   java.lang.Thread.State: ")
                    .append(thread.getThreadState())
                    .append('\n');
            StackTraceElement[] stack = thread.getStackTrace();
            for (int depth = 0; depth < stack.length; depth++) {
                text.append("\tat ").append(Text.plain(stack[depth].toString())).append('\n');
                if (depth == 0 && thread.getLockName() != null) {
                    String owner = thread.getLockOwnerName();
                    text.append("\t- waiting on ")
                            .append(Text.plain(
                                    thread.getLockName() + (owner == null ? "" : " owned by \"" + owner + '"')))
                            .append('\n');
                }
                for (MonitorInfo monitor : thread.getLockedMonitors()) {
                    if (monitor.getLockedStackDepth() == depth) {
                        text.append("\t- locked ")
                                .append(Text.plain(monitor.toString()))
                                .append('\n');
                    }
                }
            }
            text.append('\n');
        }
        return text.toString();
    }
}
