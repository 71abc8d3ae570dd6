package io.safca.rule;

import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Rule;
import io.safca.protocol.definition.Rule.Execution;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A rule at work. Nothing that it does throws into the thread of an event: the first failure disables it. An action
 * that fails for a reason outside the rule, such as a webhook that is down, is only counted.
 *
 * <pre>
 *               as the event begins        as it ends
 *   immediate   condition, action
 *   deferred                               condition, action
 *   delayed     condition                  action
 * </pre>
 *
 * Each step runs on the event's thread or, for a separate rule, is queued there. The queue keeps the order, so a delayed
 * action finds its condition evaluated. A set-oriented rule has at most one open firing for a pool, from an event's beginning
 * until the condition has been evaluated, and that firing counts the events in between. A deferred one is evaluated at the
 * next end of any of the pool's tasks, since the one that opened it may never end.
 */
public final class ActiveRule {
    public static final int LONGEST_CASCADE = 8;

    private static final int ALERTS_A_SECOND = 10;
    private static final int MANY_POOLS = 10_000;

    private final Rule rule;
    private final RuleEffects effects;
    private final Map<String, Firing> open = new ConcurrentHashMap<>();
    private final Map<String, Long> restsUntil = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable String> failure = new AtomicReference<>();
    private final AtomicLong firings = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();
    private final AtomicLong refusals = new AtomicLong();
    private final AtomicReference<String> lastRefusal = new AtomicReference<>("");
    private final AtomicLong failedActions = new AtomicLong();

    /** For each action that failed at its latest run, the reason. */
    private final Map<Rule.Action, String> failing = new ConcurrentHashMap<>();

    private volatile boolean removed;

    /** Guarded by this: the present second, and the alerts in it. */
    private long second;

    private int alerts;

    /** One evaluation of the condition, and the action that may follow. */
    public final class Firing {
        private final RuleEvent event;
        private final AtomicLong events = new AtomicLong(1);
        private final AtomicBoolean claimed = new AtomicBoolean();
        private volatile boolean holds;

        private Firing(RuleEvent event) {
            this.event = event;
        }

        /** Its event will not be waited for any longer. */
        public void abandon() {
            drop();
        }

        public boolean isOf(ActiveRule other) {
            return ActiveRule.this == other;
        }

        /** The event for which a delayed rule made this firing has ended. */
        public void end() {
            try {
                step(this::actIfItHolds);
            } catch (Throwable e) {
                fail(e);
            }
        }

        private void evaluate(RuleEvent seen) {
            try {
                holds = rule.condition().test(seen.counting(events.get()));
            } finally {
                open.remove(poolOf(event), this);
            }
        }

        private void evaluateAndAct(RuleEvent seen) {
            evaluate(seen);
            if (holds) {
                act(seen.counting(events.get()));
            }
        }

        private void actIfItHolds() {
            if (holds) {
                act(event.counting(events.get()));
            }
        }

        private void step(Runnable work) {
            Runnable guarded = () -> {
                try {
                    if (enabled()) {
                        work.run();
                    }
                } catch (Throwable e) {
                    fail(e);
                }
            };
            if (rule.activity() == Rule.Activity.SAME) {
                guarded.run();
            } else if (!effects.separately(guarded)) {
                open.remove(poolOf(event), this);
                drop();
            }
        }
    }

    ActiveRule(Rule rule, RuleEffects effects) {
        this.rule = rule;
        this.effects = effects;
    }

    public Rule rule() {
        return rule;
    }

    /** Returns the firing that waits for this event's end, if there is one. */
    public @Nullable Firing begin(RuleEvent event) {
        try {
            boolean waitsForAnyEnd = rule.execution() == Execution.DEFERRED;
            if (!enabled()
                    || (waitsForAnyEnd && rule.processing() == Rule.Processing.INSTANCE)
                    || (!waitsForAnyEnd && rests(event))) {
                return null;
            }
            Firing firing = open(event);
            if (firing == null || waitsForAnyEnd) {
                return null;
            }
            if (rule.execution() == Execution.IMMEDIATE) {
                firing.step(() -> firing.evaluateAndAct(event));
                return null;
            }
            firing.step(() -> firing.evaluate(event));
            return firing.holds || rule.activity() == Rule.Activity.SEPARATE ? firing : null;
        } catch (Throwable e) {
            fail(e);
            return null;
        }
    }

    /** Null if a firing that is open has absorbed the event. */
    private @Nullable Firing open(RuleEvent event) {
        Firing firing = new Firing(event);
        Firing absorbing = rule.processing() == Rule.Processing.SET ? open.putIfAbsent(poolOf(event), firing) : null;
        if (absorbing != null) {
            absorbing.events.incrementAndGet();
        }
        return absorbing == null ? firing : null;
    }

    /** For a deferred rule; any other is told through its {@link Firing}. */
    public void end(RuleEvent event) {
        try {
            if (rule.execution() == Execution.DEFERRED && enabled() && !rests(event)) {
                Firing firing = rule.processing() == Rule.Processing.SET ? open.get(poolOf(event)) : new Firing(event);
                if (firing != null && firing.claimed.compareAndSet(false, true)) {
                    firing.step(() -> firing.evaluateAndAct(event));
                }
            }
        } catch (Throwable e) {
            fail(e);
        }
    }

    /** An event that is over as soon as it begins. */
    public void happen(RuleEvent event) {
        Firing delayed = begin(event);
        end(event);
        if (delayed != null) {
            delayed.end();
        }
    }

    private void act(RuleEvent event) {
        if (!startRest(event)) {
            return;
        }
        if (event.cascade() >= LONGEST_CASCADE) {
            fail("it is part of a cascade of more than " + LONGEST_CASCADE + " rules, each set off by the one before");
            return;
        }
        firings.incrementAndGet();
        rule.actions().forEach(action -> effects.perform(this, action, event));
    }

    private boolean rests(RuleEvent event) {
        return rule.coolDown() > 0 && effects.now() < restsUntil.getOrDefault(poolOf(event), 0L);
    }

    /** False if it is resting already. */
    private boolean startRest(RuleEvent event) {
        if (rule.coolDown() == 0) {
            return true;
        }
        synchronized (restsUntil) {
            if (rests(event)) {
                return false;
            }
            if (restsUntil.size() > MANY_POOLS) {
                restsUntil.values().removeIf(until -> until <= effects.now());
            }
            restsUntil.put(poolOf(event), effects.now() + rule.coolDown());
            return true;
        }
    }

    private static String poolOf(RuleEvent event) {
        return Objects.requireNonNullElse(event.pool(), "");
    }

    /** A pool has ended, so no task of its will. */
    public void forget(String pool) {
        open.computeIfPresent(pool, (name, firing) -> rule.on() == Rule.Occasion.TASK ? null : firing);
    }

    /** This may run with no stack or heap to spare, so it does not fail either. */
    public void fail(Throwable cause) {
        try {
            fail(reason(cause));
        } catch (Throwable again) {
            failure.compareAndSet(null, "it failed, and so did saying why");
        }
    }

    private static String reason(Throwable cause) {
        return Text.plain(
                cause.getClass() == IllegalStateException.class
                        ? String.valueOf(cause.getMessage())
                        : cause.toString());
    }

    /** The rule stays enabled. The failure is reported unless the action failed in the same way last time. */
    public void actionFailed(Rule.Action action, Throwable cause) {
        failedActions.incrementAndGet();
        String why = reason(cause);
        if (!why.equals(failing.put(action, why)) && !removed) {
            effects.actionFailed(this, why);
        }
    }

    public void actionSucceeded(Rule.Action action) {
        failing.remove(action);
    }

    private void fail(String why) {
        if (failure.compareAndSet(null, why) && !removed) {
            effects.disabled(this, why);
        }
    }

    public void enable() {
        open.clear();
        failure.set(null);
    }

    void remove() {
        removed = true;
    }

    public boolean enabled() {
        return failure.get() == null && !removed;
    }

    /** Empty while it is enabled. */
    public String failure() {
        return Objects.requireNonNullElse(failure.get(), "");
    }

    /** Alerts share the event log with the audit, which a rule on every task would flush. One too many is dropped. */
    public synchronized boolean mayAlert() {
        long now = effects.now() / Nanos.SECOND;
        alerts = now == second ? alerts + 1 : 1;
        second = now;
        if (alerts > ALERTS_A_SECOND) {
            drop();
        }
        return alerts <= ALERTS_A_SECOND;
    }

    /** A step or an action found its queue full. */
    public void drop() {
        dropped.incrementAndGet();
    }

    /** Its script has been refused, which is no failure. Returns whether the reason is another than last time. */
    public boolean refused(String why) {
        refusals.incrementAndGet();
        return !lastRefusal.getAndSet(why).equals(why);
    }

    public void committed() {
        lastRefusal.set("");
    }

    public long firings() {
        return firings.get();
    }

    public long failedActions() {
        return failedActions.get();
    }

    public long dropped() {
        return dropped.get();
    }

    public long refusals() {
        return refusals.get();
    }
}
