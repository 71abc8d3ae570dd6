package io.safca.feed;

import io.safca.model.Assessment;
import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.probe.PoolCatalog;
import io.safca.probe.graph.ProbeGraph;
import io.safca.probe.graph.Resources;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.Nanos;
import io.safca.protocol.definition.Facts;
import io.safca.protocol.definition.Rule.Occasion;
import io.safca.protocol.definition.Variables;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.rule.ActiveRule;
import io.safca.rule.RuleEvent;
import io.safca.rule.RuleRegistry;
import io.safca.thread.SerialExecutor;
import io.safca.thread.Ticker;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings events to the rules. It attaches to a source only while an enabled rule listens to it and the mode is not off, so
 * no rule means no cost. A task's events come on the application's threads. All others come in order from one serial executor, so that no
 * rule ever runs on the loop.
 */
public final class RuleFeed {
    private static final int MOST_WAITING = 16_384;

    private final Pools pools;
    private final Reconfigurer reconfigurer;
    private final PoolCatalog catalog;
    private final ProbeGraph probes;
    private final EventLog events;
    private final RuleRegistry registry;
    private final long interval;
    private final SerialExecutor executor = new SerialExecutor(MOST_WAITING);
    private final Ticker ticker = new Ticker(this::tick);

    /** Guarded by this. */
    private final Map<Pool, TaskFeed> feeds = new HashMap<>();

    private @Nullable GcFeed gc;
    private boolean subscribed;

    /** The ticker's. */
    private long sampleAt;

    public RuleFeed(
            Pools pools,
            Reconfigurer reconfigurer,
            PoolCatalog catalog,
            ProbeGraph probes,
            EventLog events,
            RuleRegistry registry,
            long interval) {
        this.pools = pools;
        this.reconfigurer = reconfigurer;
        this.catalog = catalog;
        this.probes = probes;
        this.events = events;
        this.registry = registry;
        this.interval = interval;
    }

    private boolean wanted(Occasion on) {
        return registry.anyListensTo(on) && reconfigurer.mode() != Mode.OFF;
    }

    /** After a change to the rules, their domains or the mode. */
    public synchronized void refresh() {
        registry.update(reconfigurer.definitionSet());
        boolean onTasks = wanted(Occasion.TASK) || wanted(Occasion.REJECTION);
        pools.listenedTo(wanted(Occasion.TASK));
        if (onTasks || !feeds.isEmpty()) {
            reconfigurer.pools().forEach(this::attach);
        }
        if (wanted(Occasion.RECONFIGURATION) && !subscribed) {
            subscribed = true;
            events.subscribe(this::changed);
        }
        if (wanted(Occasion.GC) && gc == null && ResourceLimits.MANAGED) {
            gc = new GcFeed(details -> announce(Occasion.GC, null, details, 0));
        } else if (!wanted(Occasion.GC) && gc != null) {
            gc.close();
            gc = null;
        }
        if (wanted(Occasion.SAMPLE) || wanted(Occasion.MEMORY)) {
            ticker.start();
        }
    }

    /** A pool has been named. The reconfigurer knows it by now, so a refresh that misses this call finds it there. */
    public void adopt(Pool pool) {
        if (!reconfigurer.definitionSet().isEmpty()) {
            attach(pool);
        }
    }

    private synchronized void attach(Pool pool) {
        boolean on = reconfigurer.mode() != Mode.OFF && !pool.ended();
        List<ActiveRule> onTask = on ? registry.listeningTo(Occasion.TASK, pool.name()) : List.of();
        List<ActiveRule> onRejection = on ? registry.listeningTo(Occasion.REJECTION, pool.name()) : List.of();
        if (onTask.isEmpty() && onRejection.isEmpty()) {
            if (feeds.remove(pool) != null) {
                pool.listen(null);
            }
        } else {
            TaskFeed feed = feeds.computeIfAbsent(
                    pool, unused -> new TaskFeed(pool.name().toString(), surroundings(pool)));
            feed.serve(onTask, onRejection);
            pool.listen(feed);
        }
    }

    public void created(Pool pool) {
        announce(Occasion.POOL_CREATED, pool, Map.of(), 0);
    }

    public void ended(Pool pool) {
        announce(Occasion.POOL_ENDED, pool, Map.of(), 0);
        synchronized (this) {
            if (feeds.remove(pool) != null) {
                registry.rules().forEach(rule -> rule.forget(pool.name().toString()));
            }
        }
    }

    public void verdictChanged(Pool pool, Verdict from, Assessment to) {
        if (wanted(Occasion.VERDICT)) {
            announce(
                    Occasion.VERDICT,
                    pool,
                    Map.of("from", from.name(), "to", to.verdict().name(), "reason", to.why()),
                    0);
        }
    }

    private void changed(Event event) {
        if (!wanted(Occasion.RECONFIGURATION) || Event.REPORTS.contains(event.subject())) {
            return;
        }
        Pool pool = Stream.concat(reconfigurer.pools().stream(), catalog.pools().stream())
                .filter(each -> each.name().toString().equals(event.pool()))
                .min(Comparator.comparing(Pool::ended))
                .orElse(null);
        if (pool != null || event.pool().equals(Event.AGENT)) {
            announce(
                    Occasion.RECONFIGURATION,
                    pool,
                    Map.of(
                            "who",
                            event.who(),
                            "subject",
                            event.subject(),
                            "from",
                            event.from(),
                            "to",
                            event.to(),
                            "reason",
                            event.reason()),
                    event.cascade());
        }
    }

    private long tick() {
        if (!wanted(Occasion.SAMPLE) && !wanted(Occasion.MEMORY)) {
            return Nanos.NEVER;
        }
        long now = Nanos.now();
        if (now >= sampleAt) {
            sampleAt = now + interval;
            announce(Occasion.MEMORY, null, Resources.heap(), 0);
            catalog.pools().stream()
                    .filter(pool -> !pool.ended())
                    .forEach(pool -> announce(Occasion.SAMPLE, pool, Map.of(), 0));
        }
        return sampleAt - now;
    }

    private void announce(Occasion on, @Nullable Pool pool, Map<String, ?> details, int cascade) {
        List<ActiveRule> rules = wanted(on) ? registry.listeningTo(on, pool == null ? null : pool.name()) : List.of();
        if (!rules.isEmpty()) {
            RuleEvent event =
                    new RuleEvent(pool == null ? null : pool.name().toString(), details, surroundings(pool), cascade);
            if (!executor.offer(() -> rules.forEach(rule -> rule.happen(event)))) {
                rules.forEach(ActiveRule::drop);
            }
        }
    }

    private Facts surroundings(@Nullable Pool pool) {
        Facts own = pool == null
                ? variable -> null
                : new PoolFacts(pool, catalog.jvm(), () -> reconfigurer.effective(pool), pool::architecture);
        return variable -> variable.equals(Variables.PROBES) ? probes.values() : own.get(variable);
    }
}
