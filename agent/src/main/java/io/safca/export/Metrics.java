package io.safca.export;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.safca.config.Reloader;
import io.safca.jmx.Backstage;
import io.safca.model.Architecture;
import io.safca.model.Counts;
import io.safca.model.Mode;
import io.safca.model.Nanos;
import io.safca.model.Verdict;
import io.safca.pool.Pool;
import io.safca.probe.Buckets;
import io.safca.probe.Latency;
import io.safca.probe.PoolProbe;
import io.safca.probe.Probe;
import io.safca.reconfig.Standing;
import io.safca.rule.ActiveRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * One scrape, in Prometheus's text format. It calls nothing of the application's, so it answers when that hangs, and it reads
 * the pools themselves, so a paused probe silences no alert.
 */
public final class Metrics {
    private final Backstage agent;
    private final List<MetricSnapshot> families = new ArrayList<>();
    private final List<PoolView> pools;

    private record PoolView(PoolProbe probe, Standing standing, Counts counts, Probe.Gauges gauges) {
        Pool pool() {
            return probe.pool();
        }

        Labels labels() {
            return Labels.of("pool", pool().name().toString());
        }
    }

    private Metrics(Backstage agent) {
        this.agent = agent;
        this.pools = agent.catalog().probes().values().stream()
                .map(probe -> {
                    Probe quick = PoolProbe.quickView(probe.pool(), probe);
                    return new PoolView(
                            probe, agent.reconfigurer().standing(probe.pool()), quick.counts(), quick.gauges());
                })
                .toList();
    }

    public static String scrape(Backstage agent) {
        Metrics metrics = new Metrics(agent);
        metrics.ofAgent();
        metrics.ofPools();
        metrics.ofDefinitions();
        return PrometheusTextFormatWriter.create().toDebugString(new MetricSnapshots(metrics.families));
    }

    private void ofAgent() {
        List<Backstage> one = List.of(agent);
        Reloader file = agent.reloader();
        gauge("safca_build_info", "The agent's version.", one, it -> Labels.of("version", it.version()), it -> 1);
        gauge(
                "safca_mode",
                "1 for the agent's mode.",
                List.of(Mode.values()),
                mode -> Labels.of("mode", mode.toString()),
                mode -> flag(mode == agent.reconfigurer().mode()));
        gauge(
                "safca_budget_threads",
                "The most borrowed threads in the JVM.",
                one,
                it -> Labels.EMPTY,
                it -> it.budget().configured());
        gauge(
                "safca_borrowed_threads",
                "Borrowed threads in the JVM.",
                one,
                it -> Labels.EMPTY,
                it -> it.budget().drawn());
        gauge(
                "safca_config_in_force",
                "0 while the configuration file is refused.",
                one,
                it -> Labels.EMPTY,
                it -> flag(file == null || file.problem().isEmpty()));
    }

    private void ofPools() {
        poolCounter("tasks_submitted", "Tasks handed to the pool, rejected ones too.", it -> it.counts.submitted());
        poolCounter("tasks_completed", "Tasks that have ended, normally or not.", it -> it.counts.completed());
        poolCounter("tasks_rejected", "Tasks given to the rejection handler.", it -> it.counts.rejected());
        poolCounter(
                "threads_started", "Workers started, residents and borrowed ones.", it -> it.counts.threadsCreated());
        poolCounter(
                "flips",
                "Times that the pool has left HSHA as a task arrived.",
                it -> it.pool().flips());
        poolGauge("queued_tasks", "Tasks waiting for a worker.", it -> it.gauges.queueLength());
        poolGauge(
                "oldest_wait_seconds",
                "How long the head of the queue has waited.",
                it -> (double) it.pool().meter().oldestWait(Nanos.now()) / Nanos.SECOND);
        poolGauge("threads", "Workers, residents and borrowed ones.", it -> it.gauges.threads());
        poolGauge("busy_threads", "Workers that are running a task.", it -> it.gauges.busy());
        poolGauge("borrowed_threads", "Workers that the agent has lent.", it -> it.gauges.borrowed());
        poolGauge("stuck_threads", "Workers that are taken to be stuck.", it -> it.gauges.stuck());
        poolGauge(
                "size_threads",
                "The pool's own size, and its standing loan.",
                it -> (double) it.pool().shape().size() + it.standing.standingLoan());
        poolGauge("ceiling_threads", "The most threads in the pool.", it -> it.standing.ceiling());
        poolGauge("managed", "1 if the agent may lend the pool threads.", it -> flag(it.standing.managed()));
        poolGauge("pinned", "1 if an architecture is pinned.", it -> flag(it.standing.pin() != null));
        poolGauge("pin_remaining_seconds", "Until the pin expires; 0 with no pin, or no expiry.", it ->
                (double) it.standing.pinSecondsLeft());
        gauge(
                "safca_pool_info",
                "The pool's kind and policy.",
                pools,
                it -> it.labels()
                        .add("kind", it.pool().shape().kind().name())
                        .add("policy", it.standing.settings().policy().toString()),
                it -> 1);
        states("architecture", Architecture.values(), it -> it.pool().architecture());
        states("verdict", Verdict.values(), it -> it.probe.assessment().verdict());
        histogram("wait", "Time in the queue.", Latency.WAIT);
        histogram("run", "Run time.", Latency.RUN);
        histogram("response", "Time from arrival to end.", Latency.RESPONSE);
        List<Labels> members = pools.stream()
                .flatMap(it ->
                        it.standing.domains().stream().map(domain -> it.labels().add("domain", domain)))
                .toList();
        gauge("safca_domain_member", "1 for each pool of a domain.", members, labels -> labels, labels -> 1);
    }

    private void ofDefinitions() {
        List<ActiveRule> rules = agent.rules().rules();
        Function<ActiveRule, Labels> named =
                rule -> Labels.of("rule", rule.rule().name());
        gauge("safca_rule_enabled", "0 once the rule has failed.", rules, named, rule -> flag(rule.enabled()));
        counter("safca_rule_firings", "Times that the rule has acted.", rules, named, ActiveRule::firings);
    }

    private static double flag(boolean value) {
        return value ? 1 : 0;
    }

    private void poolCounter(String name, String help, ToLongFunction<PoolView> value) {
        counter("safca_pool_" + name, help, pools, PoolView::labels, value);
    }

    private void poolGauge(String name, String help, ToDoubleFunction<PoolView> value) {
        gauge("safca_pool_" + name, help, pools, PoolView::labels, value);
    }

    /** A series for every state, so that none goes stale as the pool changes. */
    private <E extends Enum<E>> void states(String name, E[] all, Function<PoolView, E> present) {
        Map<Labels, Double> series = new HashMap<>();
        for (PoolView view : pools) {
            E now = present.apply(view);
            Arrays.stream(all).forEach(state -> series.put(view.labels().add(name, state.name()), flag(state == now)));
        }
        gauge(
                "safca_pool_" + name,
                "1 for the pool's " + name + ".",
                series.entrySet(),
                Map.Entry::getKey,
                Map.Entry::getValue);
    }

    private <T> void counter(
            String name, String help, Collection<T> things, Function<T, Labels> labels, ToLongFunction<T> value) {
        CounterSnapshot.Builder family = CounterSnapshot.builder().name(name).help(help);
        things.forEach(thing -> family.dataPoint(CounterDataPointSnapshot.builder()
                .labels(labels.apply(thing))
                .value((double) value.applyAsLong(thing))
                .build()));
        families.add(family.build());
    }

    private <T> void gauge(
            String name, String help, Collection<T> things, Function<T, Labels> labels, ToDoubleFunction<T> value) {
        GaugeSnapshot.Builder family = GaugeSnapshot.builder().name(name).help(help);
        things.forEach(thing -> family.dataPoint(GaugeDataPointSnapshot.builder()
                .labels(labels.apply(thing))
                .value(value.applyAsDouble(thing))
                .build()));
        families.add(family.build());
    }

    private void histogram(String name, String help, Latency latency) {
        HistogramSnapshot.Builder family = HistogramSnapshot.builder()
                .name("safca_pool_task_" + name + "_seconds")
                .help(help);
        for (PoolView view : pools) {
            Buckets buckets = view.probe.buckets(latency);
            family.dataPoint(HistogramDataPointSnapshot.builder()
                    .labels(view.labels())
                    .classicHistogramBuckets(ClassicHistogramBuckets.of(Buckets.UPPER_BOUNDS, buckets.counts()))
                    .sum(buckets.sumSeconds())
                    .build());
        }
        families.add(family.build());
    }
}
