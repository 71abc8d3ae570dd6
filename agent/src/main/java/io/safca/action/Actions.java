package io.safca.action;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Rule;
import io.safca.protocol.definition.Rule.Action;
import io.safca.protocol.script.Change;
import io.safca.protocol.settings.Mode;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.transaction.Transactions;
import io.safca.rule.ActiveRule;
import io.safca.rule.RuleEffects;
import io.safca.rule.RuleEvent;
import io.safca.thread.SerialExecutor;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Carries out rules' actions. A rule may run on one of the application's threads, so whatever could block (the log, the disk,
 * the network) is only queued there, each kind in a serial executor of its own. Posts have one for each rule, so that the retries
 * for one receiver hold up no other.
 */
public final class Actions implements RuleEffects {
    private static final int MOST_STEPS = 4096;
    private static final int MOST_LINES = 1024;
    private static final int MOST_POSTS = 64;

    private final Reconfigurer reconfigurer;
    private final Transactions transactions;
    private final EventLog events;
    private final Logger log;
    private final ThreadDumps dumps;
    private final Webhook webhooks;
    private final Runnable onDisabled;
    private final SerialExecutor steps = new SerialExecutor(MOST_STEPS);
    private final SerialExecutor lines = new SerialExecutor(MOST_LINES);
    private final Map<ActiveRule, SerialExecutor> posts = Collections.synchronizedMap(new WeakHashMap<>());
    private final SerialExecutor saves = new SerialExecutor(4);

    /** Thread dumps go below {@code state}, if there is one. {@code onDisabled} must not block. */
    public Actions(
            Reconfigurer reconfigurer,
            Transactions transactions,
            EventLog events,
            Logger log,
            @Nullable Path state,
            long firstPostAt,
            Runnable onDisabled) {
        this.reconfigurer = reconfigurer;
        this.transactions = transactions;
        this.events = events;
        this.log = log;
        this.dumps = new ThreadDumps(state);
        this.webhooks = new Webhook(firstPostAt);
        this.onDisabled = onDisabled;
    }

    @Override
    public long now() {
        return Nanos.now();
    }

    @Override
    public boolean separately(Runnable job) {
        return steps.offer(job);
    }

    @Override
    public void perform(ActiveRule active, Action action, RuleEvent event) {
        Rule rule = active.rule();
        if (action instanceof Action.Reconfigure reconfigure) {
            reconfigure(active, reconfigure.script(), event);
        } else if (action instanceof Action.Notify notify) {
            if (active.mayAlert()) {
                events.report(poolOf(event), author(rule, event), Event.ALERT, "", notify.text() + details(event));
            }
        } else if (action instanceof Action.Log line) {
            String text = Instant.ofEpochMilli(System.currentTimeMillis()) + " "
                    + Objects.requireNonNullElse(event.pool(), "agent") + ": " + rule.key() + ": " + line.text()
                    + details(event);
            queue(lines, active, action, () -> log.info("{}", text));
        } else if (action instanceof Action.Webhook webhook) {
            String body = Webhook.body(rule, event);
            queue(
                    posts.computeIfAbsent(active, unused -> new SerialExecutor(MOST_POSTS)),
                    active,
                    action,
                    () -> webhooks.post(webhook.url(), body, active::enabled));
        } else {
            queue(
                    saves,
                    active,
                    action,
                    () -> events.report(
                            poolOf(event),
                            author(rule, event),
                            Event.ALERT,
                            "",
                            "a thread dump is in "
                                    + Text.plain(dumps.save(rule.name()).toString())));
        }
    }

    private void reconfigure(ActiveRule active, List<Change> script, RuleEvent event) {
        Author author = author(active.rule(), event);
        try {
            if (reconfigurer.mode() != Mode.MANAGE) {
                throw new IllegalArgumentException("not done, since the mode is " + reconfigurer.mode());
            }
            List<Change> aimed = script.stream()
                    .map(change -> change.triggeredBy(poolOf(event)))
                    .toList();
            Rule rule = active.rule();
            if (rule.activity() == Rule.Activity.SAME
                    && (rule.on() == Rule.Occasion.TASK || rule.on() == Rule.Occasion.REJECTION)) {
                transactions.applyUnlessBusy(aimed, author);
            } else {
                transactions.apply(aimed, author);
            }
            active.committed();
        } catch (IllegalArgumentException e) {
            String why = String.valueOf(e.getMessage());
            if (active.refused(why)) {
                events.report(poolOf(event), author, Event.REFUSAL, "of its script", why);
            }
        }
    }

    private static Author author(Rule rule, RuleEvent event) {
        List<String> condition = rule.source().getOrDefault("if", List.of());
        String why = "on " + rule.on()
                + (condition.isEmpty() ? "" : ", " + Text.plain(condition.get(0).replaceAll("\\s+", " ")));
        return Author.rule(rule.name(), why, event.cascade() + 1);
    }

    private static String poolOf(RuleEvent event) {
        return Objects.requireNonNullElse(event.pool(), Event.AGENT);
    }

    private static String details(RuleEvent event) {
        StringJoiner text = new StringJoiner(", ", " (", ")").setEmptyValue("");
        new TreeMap<>(event.details()).forEach((name, value) -> {
            if (!name.equals("count") || !value.equals(1.0)) {
                text.add(name + "="
                        + (value instanceof Double number ? Text.number(number) : Text.plain(value.toString())));
            }
        });
        return text.toString();
    }

    private static void queue(SerialExecutor executor, ActiveRule rule, Action action, Runnable work) {
        boolean queued = executor.offer(() -> {
            try {
                if (rule.failure().isEmpty()) {
                    work.run();
                    rule.actionSucceeded(action);
                }
            } catch (RuntimeException | Error e) {
                rule.actionFailed(action, e);
            }
        });
        if (!queued) {
            rule.drop();
        }
    }

    @Override
    public void disabled(ActiveRule rule, String why) {
        events.report(
                Event.AGENT, Author.AGENT, Event.FAILURE, "of " + rule.rule().key(), "it is disabled: " + why);
        onDisabled.run();
    }

    @Override
    public void actionFailed(ActiveRule rule, String why) {
        events.report(
                Event.AGENT, Author.AGENT, Event.FAILURE, "of " + rule.rule().key(), why + "; the rule stays enabled");
    }
}
