package io.safca.reconfig;

import io.safca.model.Architecture;
import io.safca.model.Change;
import io.safca.model.Edit;
import io.safca.model.Event;
import io.safca.model.Kind;
import io.safca.model.Mode;
import io.safca.model.Nanos;
import io.safca.model.Pin;
import io.safca.model.Plan;
import io.safca.model.PoolSettings;
import io.safca.model.Text;
import io.safca.pool.Pool;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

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

    /** A pool as the operator found it. It is read before the change, which may drain the queue at once. */
    private record Before(Architecture architecture, String load) {
        static Before of(Pool pool) {
            int queued = pool.shape().seesArrivals() ? pool.meter().quickBacklog() : 0;
            return new Before(
                    pool.architecture(), Text.count(pool.seats().size(), "thread") + ", " + queued + " queued");
        }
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
        return Standing.of(
                settings(pool),
                mode,
                pool.shape(),
                defaults.excludes(pool.name()),
                Nanos.now() < faultedUntil.getOrDefault(pool, 0L));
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

    /**
     * Applies a script whole or not at all, and returns a line for each thing that it did.
     *
     * @param listed the pools that the operator sees. One that has ended stands for the next pool of its name, so that a
     *     site of short-lived pools can be changed between two of them.
     */
    public String apply(List<Change> script, String who, Collection<Pool> listed) {
        List<String> lines = new ArrayList<>();
        Transaction transaction;
        synchronized (this) {
            transaction = new Transaction(addressable(listed), mode, defaults, script);
            Map<Pool, Before> before = new HashMap<>();
            transaction.after.forEach((pool, next) -> {
                before.put(pool, Before.of(pool));
                if (settings.containsKey(pool)) {
                    commit(pool, next);
                }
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

    private Map<Pool, PoolSettings> addressable(Collection<Pool> listed) {
        Map<String, Pool> byName = new HashMap<>();
        listed.forEach(pool -> byName.put(pool.name().toString(), pool));
        settings.keySet().stream()
                .filter(pool -> !pool.ended())
                .forEach(pool -> byName.put(pool.name().toString(), pool));
        return byName.values().stream().collect(Collectors.toMap(pool -> pool, this::settings));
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

    private String report(Transaction.Step step, Before before, String who) {
        Pool pool = step.pool();
        Edit edit = step.edit();
        PoolSettings now = step.to();
        String from = edit.valueIn(step.from());
        String to = edit.valueIn(now);
        boolean included = pool.shape().kind() == Kind.GUARDED
                && now.included()
                && !step.from().included();
        boolean newPin = edit instanceof Edit.OfPin && now.pin() != null;
        if (from.equals(to) && !included && !newPin) {
            return pool.name()
                    + (edit instanceof Edit.OfPin ? " is not pinned" : ": " + edit.key() + " is " + to + " already");
        }
        Standing standing = standing(pool);
        List<String> notes = new ArrayList<>();
        if (edit instanceof Edit.OfPin) {
            Pin pin = now.pin();
            from = before.architecture().name();
            to = (pin == null ? pool.plan().atRest() : pin.architecture()).name();
            notes.add(pin == null ? "resumed" : "pinned " + pin.term());
            if (pin == null && standing.managed()) {
                notes.add("policy " + now.policy() + " decides");
            }
        } else if (edit instanceof Edit.OfPolicy && !standing.managed()) {
            notes.add("the pool is only watched, because " + standing.watchedBecause());
        } else if (edit instanceof Edit.OfPolicy && now.pin() != null) {
            notes.add("the pin comes first");
        }
        if (included && !defaults.excludes(pool.name())) {
            notes.add("this guarded pool is included from now on");
        }
        String note = String.join("; ", notes);
        events.add(
                pool.name().toString(),
                who,
                edit.key(),
                from,
                to,
                (note.isEmpty() ? "set" : note) + " (" + before.load() + ")");
        return pool.name() + ": " + edit.key() + " " + from + " -> " + to + (note.isEmpty() ? "" : ", " + note);
    }
}
