package io.safca.reconfig;

import io.safca.model.Architecture;
import io.safca.model.Change;
import io.safca.model.Edit;
import io.safca.model.Event;
import io.safca.model.Mode;
import io.safca.model.Nanos;
import io.safca.model.Pin;
import io.safca.model.Plan;
import io.safca.model.PoolSettings;
import io.safca.model.Text;
import io.safca.pool.Pool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The one path by which operators and policies change pools. Its monitor puts all changes in one order, and nothing that
 * runs under it calls the application. A refusal is an {@link IllegalArgumentException}, and changes nothing.
 */
public final class Reconfigurer {
    public static final String OPERATOR = "operator";
    public static final String AGENT = "agent";

    private static final long REST_AFTER_FAULT = 60 * Nanos.SECOND;

    private final Defaults defaults;
    private final Opening opening;
    private final EventLog events;
    private final Map<Pool, PoolSettings> settings = new HashMap<>();
    private final Map<Pool, Long> faultedUntil = new HashMap<>();
    private volatile Mode mode;

    /** The plan with which new settings begin, until the loop has looked. */
    public interface Opening {
        Plan of(PoolSettings settings, int queueCapacity);
    }

    public Reconfigurer(Mode mode, Defaults defaults, Opening opening, EventLog events) {
        this.mode = mode;
        this.defaults = defaults;
        this.opening = opening;
        this.events = events;
    }

    public Mode mode() {
        return mode;
    }

    /** Gives a newly named pool its settings, so that they hold from its first task. */
    public synchronized void adopt(Pool pool) {
        if (!settings.containsKey(pool) && !pool.ended()) {
            settings.put(pool, defaults.of(pool.name()));
            open(pool);
        }
    }

    public synchronized void forget(Pool pool) {
        settings.remove(pool);
        faultedUntil.remove(pool);
    }

    /** The pool's own settings, which the agent's mode may overrule. */
    public synchronized PoolSettings settings(Pool pool) {
        PoolSettings own = settings.get(pool);
        return own != null ? own : defaults.of(pool.name());
    }

    public synchronized Standing standing(Pool pool) {
        return Standing.of(settings(pool), mode, pool.shape(), Nanos.now() < faultedUntil.getOrDefault(pool, 0L));
    }

    /** Carries out a policy's plan, unless an operator has changed the pool since the policy looked. */
    public synchronized boolean follow(Pool pool, Standing seen, Plan plan) {
        if (!standing(pool).equals(seen)) {
            return false;
        }
        pool.follow(seen.managed() ? plan : Plan.HSHA, seen.ceiling());
        return true;
    }

    public synchronized void expirePin(Pool pool, long now) {
        PoolSettings own = settings.get(pool);
        Pin pin = own == null ? null : own.pin();
        if (own != null && pin != null && pin.until() <= now) {
            Architecture from = pool.architecture();
            settings.put(pool, own.withPin(null));
            open(pool);
            events.add(
                    pool.name().toString(),
                    AGENT,
                    "architecture",
                    from,
                    pool.plan().atRest(),
                    "the pin expired; policy " + own.policy() + " decides again");
        }
    }

    public synchronized void faulted(Pool pool, Architecture from, Throwable fault) {
        boolean news = Nanos.now() >= faultedUntil.getOrDefault(pool, 0L);
        faultedUntil.put(pool, Nanos.now() + REST_AFTER_FAULT);
        open(pool);
        if (news) {
            StackTraceElement[] stack = fault.getStackTrace();
            events.add(
                    pool.name().toString(),
                    AGENT,
                    "architecture",
                    from,
                    Architecture.HSHA,
                    "a fault in the agent leaves the pool alone for a minute: "
                            + Text.plain(fault + (stack.length > 0 ? " at " + stack[0] : "")));
        }
    }

    /** The kill switch. Anything but {@code manage} sends every pool back to HSHA, and pins wait. */
    public void setMode(Mode next, String who) {
        List<Pool> pools;
        synchronized (this) {
            Mode from = mode;
            if (from == next) {
                return;
            }
            mode = next;
            pools = new ArrayList<>(settings.keySet());
            int borrowed = pools.stream().mapToInt(pool -> pool.hiring().loan()).sum();
            pools.forEach(this::open);
            events.add(
                    Event.AGENT,
                    who,
                    "mode",
                    from,
                    next,
                    Text.count(borrowed, "thread") + " on loan in " + Text.count(pools.size(), "pool"));
        }
        Pool.awaitSwitch(pools);
    }

    /** Applies a script whole or not at all, and returns a line for each thing that it did. */
    public String apply(List<Change> script, String who) {
        List<String> lines = new ArrayList<>();
        Transaction transaction;
        synchronized (this) {
            transaction = new Transaction(settings, mode, script);
            Map<Pool, Architecture> before = new HashMap<>();
            transaction.after.forEach((pool, next) -> {
                before.put(pool, pool.architecture());
                commit(pool, next);
            });
            script.forEach(defaults::remember);
            for (Transaction.Step step : transaction.steps) {
                lines.add(report(step, Objects.requireNonNull(before.get(step.pool())), who));
            }
        }
        transaction.skipped.forEach(objection -> lines.add("skipped: " + objection));
        Pool.awaitSwitch(transaction.after.keySet());
        return String.join("\n", lines);
    }

    private void commit(Pool pool, PoolSettings next) {
        Standing old = standing(pool);
        settings.put(pool, next);
        faultedUntil.remove(pool);
        Standing now = standing(pool);
        boolean samePolicy = old.settings().withCeiling(next.ceiling()).equals(now.settings());
        boolean samePin = old.pin() != null && old.pin().equals(now.pin());
        if (old.managed() == now.managed() && (samePolicy || samePin)) {
            pool.follow(pool.plan(), now.ceiling());
            pool.signal();
        } else {
            open(pool);
        }
    }

    private void open(Pool pool) {
        Standing standing = standing(pool);
        pool.follow(
                standing.managed()
                        ? opening.of(standing.settings(), pool.shape().capacity())
                        : Plan.HSHA,
                standing.ceiling());
        pool.signal();
    }

    private String report(Transaction.Step step, Architecture before, String who) {
        Pool pool = step.pool();
        PoolSettings now = settings(pool);
        String from = step.from();
        String to = step.edit().valueIn(now);
        String note = now.pin() != null && step.edit() instanceof Edit.OfPolicy ? "the pin holds until resumed" : "set";
        if (step.edit() instanceof Edit.OfPin pinning) {
            from = before.name();
            to = (pinning.pin() == null ? pool.plan().atRest() : pinning.pin().architecture()).name();
            note = pinning.pin() == null
                    ? "resumed; policy " + now.policy() + " decides"
                    : "pinned as " + pinning.pin();
        }
        String state =
                Text.count(pool.seats().size(), "thread") + ", " + pool.meter().quickBacklog() + " queued";
        events.add(pool.name().toString(), who, step.edit().key(), from, to, note + " (" + state + ")");
        return pool.name() + ": " + step.edit().key() + " " + from + " -> " + to
                + (note.equals("set") ? "" : ", " + note);
    }
}
