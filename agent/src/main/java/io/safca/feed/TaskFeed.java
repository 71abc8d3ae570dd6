package io.safca.feed;

import io.safca.pool.TaskListener;
import io.safca.protocol.Nanos;
import io.safca.protocol.definition.Facts;
import io.safca.protocol.definition.Rule;
import io.safca.rule.ActiveRule;
import io.safca.rule.RuleEvent;
import io.safca.thread.WeakIdentityTable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Brings one pool's tasks and rejections to the rules that listen to them, on the application's threads. */
final class TaskFeed implements TaskListener {
    /** A task that is discarded or removed never ends, and one object may stand for all of them. */
    private static final int LONGEST_LINE = 4096;

    private final String pool;
    private final Facts surroundings;

    /** The firings that wait for each task's end. One object may be queued many times, so it has a line of them. */
    private final WeakIdentityTable<Deque<List<ActiveRule.Firing>>> delayed = new WeakIdentityTable<>();

    private volatile List<ActiveRule> onTask = List.of();
    private volatile List<ActiveRule> onRejection = List.of();
    private volatile boolean hearsEnds;

    TaskFeed(String pool, Facts surroundings) {
        this.pool = pool;
        this.surroundings = surroundings;
    }

    void serve(List<ActiveRule> onTask, List<ActiveRule> onRejection) {
        this.hearsEnds = onTask.stream().anyMatch(each -> each.rule().execution() != Rule.Execution.IMMEDIATE);
        this.onTask = onTask;
        this.onRejection = onRejection;
    }

    @Override
    public boolean hearsEnds() {
        return hearsEnds;
    }

    @Override
    public void submitted(Object task) {
        List<ActiveRule> rules = onTask;
        if (rules.isEmpty()) {
            return;
        }
        RuleEvent event = event(details(task));
        List<ActiveRule.Firing> waiting = rules.stream()
                .map(rule -> rule.begin(event))
                .filter(Objects::nonNull)
                .toList();
        if (!waiting.isEmpty()) {
            synchronized (delayed) {
                Deque<List<ActiveRule.Firing>> line = delayed.get(task);
                if (line == null) {
                    line = new ArrayDeque<>(1);
                    delayed.put(task, line);
                }
                line.add(waiting);
                if (line.size() > LONGEST_LINE) {
                    line.remove().forEach(ActiveRule.Firing::abandon);
                }
            }
        }
    }

    @Override
    public void ended(@Nullable Object task, long waited, long ran, boolean failed) {
        if (!hearsEnds) {
            return;
        }
        Map<String, Object> details = details(task);
        details.put("waitMillis", (double) waited / Nanos.MILLI);
        details.put("runMillis", (double) ran / Nanos.MILLI);
        details.put("failed", failed);
        RuleEvent event = event(details);
        List<ActiveRule.Firing> waiting = take(task, Deque::pollFirst);
        for (ActiveRule rule : onTask) {
            rule.end(event);
            waiting.stream().filter(firing -> firing.isOf(rule)).forEach(ActiveRule.Firing::end);
        }
    }

    /** A rejected task never ends. */
    @Override
    public void rejected(@Nullable Object task) {
        var unused = take(task, Deque::pollLast);
        List<ActiveRule> rules = onRejection;
        if (!rules.isEmpty()) {
            RuleEvent event = event(details(task));
            rules.forEach(rule -> rule.happen(event));
        }
    }

    private List<ActiveRule.Firing> take(
            @Nullable Object task, Function<Deque<List<ActiveRule.Firing>>, List<ActiveRule.Firing>> which) {
        if (task == null || delayed.get(task) == null) {
            return List.of();
        }
        synchronized (delayed) {
            Deque<List<ActiveRule.Firing>> line = delayed.get(task);
            if (line == null) {
                return List.of();
            }
            if (line.size() == 1) {
                delayed.remove(task);
            }
            return which.apply(line);
        }
    }

    private static Map<String, Object> details(@Nullable Object task) {
        Map<String, Object> details = new HashMap<>();
        details.put("task", task == null ? "" : task.getClass().getName());
        details.put("thread", Thread.currentThread().getName());
        return details;
    }

    private RuleEvent event(Map<String, Object> details) {
        return new RuleEvent(pool, details, surroundings, 0);
    }
}
