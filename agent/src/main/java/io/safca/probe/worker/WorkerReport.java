package io.safca.probe.worker;

import io.safca.pool.Pool;
import io.safca.pool.WorkerState;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where a pool's busy workers are, as a few lines: those at one frame, and behind one lock, make one line. Locks come first. */
public final class WorkerReport {
    private static final int MOST_LINES = 4;
    private static final List<String> JDK_PACKAGES = List.of("java.", "javax.", "jdk.", "sun.", "com.sun.");

    private WorkerReport() {}

    public static List<String> of(Pool pool) {
        Map<String, List<WorkerState>> groups = new LinkedHashMap<>();
        for (WorkerState state : pool.workers()) {
            Thread thread = state.thread();
            if (thread != null && state.running() && !state.isHeld()) {
                groups.computeIfAbsent(place(state, thread), unused -> new ArrayList<>())
                        .add(state);
            }
        }
        List<String> lines = new ArrayList<>(groups.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, List<WorkerState>> group) ->
                                !group.getKey().contains(Locks.HELD_BY))
                        .thenComparingInt(group -> -group.getValue().size()))
                .limit(MOST_LINES)
                .map(group ->
                        Text.count(group.getValue().size(), "worker") + " " + group.getKey() + age(group.getValue()))
                .toList());
        if (groups.size() > MOST_LINES) {
            lines.add("Other workers are at " + Text.count(groups.size() - MOST_LINES, "more place"));
        }
        return lines;
    }

    private static String place(WorkerState state, Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        boolean waits = thread.getState() != Thread.State.RUNNABLE || (stack.length > 0 && stack[0].isNativeMethod());
        String lock = waits && ResourceLimits.MANAGED ? Locks.describeWait(thread) : null;
        String place = (waits ? "waiting at " : "running at ") + frameOf(stack);
        if (lock != null) {
            return place + " " + lock;
        }
        int own = ownFrame(stack);
        String call = own > 0 ? " in " + shortName(stack[own - 1]) : "";
        return place + call + (waits && state.awaitsQueuedTask() ? ", for a task in this pool's queue" : "");
    }

    /** The innermost frame that is the application's. */
    static String frameOf(StackTraceElement[] stack) {
        if (stack.length == 0) {
            return "no frame";
        }
        StackTraceElement frame = stack[ownFrame(stack)];
        String source = frame.getFileName() == null
                ? ""
                : frame.getFileName() + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "");
        return Text.plain(frame.getClassName() + "." + frame.getMethodName() + "(" + source + ")");
    }

    private static int ownFrame(StackTraceElement[] stack) {
        for (int i = 0; i < stack.length; i++) {
            String type = stack[i].getClassName();
            if (JDK_PACKAGES.stream().noneMatch(type::startsWith) && !type.contains("$$Lambda")) {
                return i;
            }
        }
        return 0;
    }

    private static String shortName(StackTraceElement frame) {
        String type = frame.getClassName();
        return Text.plain(type.substring(type.lastIndexOf('.') + 1) + "." + frame.getMethodName());
    }

    private static String age(List<WorkerState> workers) {
        long oldest = workers.stream()
                .mapToLong(WorkerState::startedAt)
                .filter(at -> at != 0)
                .min()
                .orElse(0);
        return oldest == 0 ? "" : "; the oldest task has run for " + Text.duration(Nanos.now() - oldest);
    }
}
