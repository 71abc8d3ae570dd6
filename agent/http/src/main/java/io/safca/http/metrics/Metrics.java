package io.safca.http.metrics;

import static io.safca.http.metrics.MetricFamilies.flag;

import io.prometheus.metrics.model.snapshots.Labels;
import io.safca.http.metrics.MetricFamilies.Subject;
import io.safca.protocol.mbean.PoolAttribute;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.Snapshot;
import io.safca.protocol.state.Snapshot.PoolState;
import io.safca.protocol.state.Snapshot.RuleState;
import io.safca.protocol.state.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** The metrics of an agent, or of each agent in a fleet. */
public final class Metrics {
    private final MetricFamilies families;
    private final List<Subject<Snapshot>> agents;
    private final List<Subject<PoolState>> pools;

    private Metrics(MetricFamilies families, List<Subject<Snapshot>> agents) {
        this.families = families;
        this.agents = agents;
        this.pools = agents.stream()
                .flatMap(agent -> agent.thing().pools().stream().map(pool -> agent.part("pool", pool.name(), pool)))
                .toList();
    }

    /** One scrape, in Prometheus's text format. */
    public static String scrape(Snapshot agent) {
        MetricFamilies families = new MetricFamilies();
        add(families, List.of(new Subject<>(Labels.EMPTY, agent)));
        return families.text();
    }

    static void add(MetricFamilies families, List<Subject<Snapshot>> agents) {
        Metrics metrics = new Metrics(families, agents);
        metrics.ofAgents();
        metrics.ofPoolWork();
        metrics.ofPoolSettings();
        metrics.ofDefinitions();
        EndpointMetrics.add(families, metrics.pools);
    }

    private void ofAgents() {
        List<Subject<Integer>> versions = agents.stream()
                .map(it -> it.part("version", String.valueOf(it.thing().version()), 1))
                .toList();
        families.gauge("safca_build_info", "The agent's version.", versions, one -> one);
        families.states("safca_mode", "1 for the agent's mode.", agents, "mode", Mode.values(), Snapshot::mode);
        families.gauge("safca_budget_threads", "The most borrowed threads in the JVM.", agents, Snapshot::budget);
        families.gauge("safca_borrowed_threads", "Borrowed threads in the JVM.", agents, Snapshot::borrowedThreads);
        families.gauge(
                "safca_config_in_force",
                "0 while the configuration file is refused.",
                agents,
                it -> flag(it.configProblem().isEmpty()));
        families.gauge(
                "safca_loop_stalled_seconds",
                "How long the control loop has been stalled; 0 while it runs.",
                agents,
                Snapshot::loopStalledSeconds);
    }

    private void ofPoolWork() {
        count("tasks_submitted", "Tasks handed to the pool, rejected ones too.", Counts::submitted);
        count("tasks_completed", "Tasks that have ended, normally or not.", Counts::completed);
        count("tasks_rejected", "Tasks given to the rejection handler.", Counts::rejected);
        count("threads_started", "Workers started, residents and borrowed ones.", Counts::threadsCreated);
        families.counter(
                "safca_pool_flips",
                "Times that the pool has left HSHA as a task arrived.",
                pools,
                it -> number(it, PoolAttribute.FLIPS));
        gauge("queued_tasks", "Tasks waiting for a worker.", Gauges::queueLength);
        families.gauge(
                "safca_pool_oldest_wait_seconds",
                "How long the head of the queue has waited.",
                pools,
                PoolState::oldestWaitSeconds);
        gauge("threads", "Workers, residents and borrowed ones.", Gauges::threads);
        gauge("busy_threads", "Workers that are running a task.", Gauges::busy);
        gauge("borrowed_threads", "Workers that the agent has lent.", Gauges::borrowed);
        gauge("stuck_threads", "Workers that are taken to be stuck.", Gauges::stuck);
        histogram("wait", "Time in the queue.");
        histogram("run", "Run time.");
        histogram("response", "Time from arrival to end.");
    }

    private void ofPoolSettings() {
        setting("size_threads", "The pool's own size, and its standing loan.", PoolAttribute.SIZE);
        setting("ceiling_threads", "The most threads in the pool.", PoolAttribute.CEILING);
        setting("managed", "1 if the agent may lend the pool threads.", PoolAttribute.MANAGED);
        setting("pinned", "1 if an architecture is pinned.", PoolAttribute.PINNED);
        setting(
                "pin_remaining_seconds",
                "Until the pin expires; 0 with no pin, or no expiry.",
                PoolAttribute.PIN_SECONDS_LEFT);
        List<Subject<Integer>> kinds = pools.stream()
                .map(it -> it.part("kind", text(it.thing(), PoolAttribute.KIND), 1)
                        .part("policy", text(it.thing(), PoolAttribute.POLICY), 1))
                .toList();
        families.gauge("safca_pool_info", "The pool's kind and policy.", kinds, one -> one);
        states(PoolAttribute.ARCHITECTURE, Architecture.values());
        states(PoolAttribute.VERDICT, Verdict.values());
    }

    private void ofDefinitions() {
        List<Subject<Integer>> members = pools.stream()
                .flatMap(it -> ((List<?>) attribute(it.thing(), PoolAttribute.DOMAINS))
                        .stream().map(domain -> it.part("domain", domain.toString(), 1)))
                .toList();
        families.gauge("safca_domain_member", "1 for each pool of a domain.", members, one -> one);
        List<Subject<RuleState>> rules = agents.stream()
                .flatMap(agent -> agent.thing().rules().stream().map(rule -> agent.part("rule", rule.name(), rule)))
                .toList();
        families.gauge("safca_rule_enabled", "0 once the rule has failed.", rules, rule -> flag(rule.enabled()));
        families.counter("safca_rule_firings", "Times that the rule has acted.", rules, RuleState::firings);
        families.counter(
                "safca_rule_failed_actions",
                "Posts that were given up, and thread dumps that could not be saved.",
                rules,
                RuleState::failedActions);
    }

    private void count(String name, String help, ToDoubleFunction<Counts> value) {
        families.counter(
                "safca_pool_" + name,
                help,
                pools,
                it -> value.applyAsDouble(it.figures().counts()));
    }

    private void gauge(String name, String help, ToDoubleFunction<Gauges> value) {
        families.gauge(
                "safca_pool_" + name,
                help,
                pools,
                it -> value.applyAsDouble(it.figures().gauges()));
    }

    private void setting(String name, String help, PoolAttribute attribute) {
        families.gauge("safca_pool_" + name, help, pools, it -> number(it, attribute));
    }

    private void states(PoolAttribute attribute, Enum<?>[] all) {
        String name = attribute.key();
        families.states(
                "safca_pool_" + name, "1 for the pool's " + name + ".", pools, name, all, it -> text(it, attribute));
    }

    private void histogram(String latency, String help) {
        families.histogram(
                "safca_pool_task_" + latency + "_seconds",
                help,
                pools,
                it -> Objects.requireNonNull(it.buckets().get(latency)));
    }

    private static double number(PoolState pool, PoolAttribute name) {
        Object value = attribute(pool, name);
        return value instanceof Boolean set ? flag(set) : ((Number) value).doubleValue();
    }

    private static String text(PoolState pool, PoolAttribute name) {
        return attribute(pool, name).toString();
    }

    private static Object attribute(PoolState pool, PoolAttribute name) {
        return Objects.requireNonNull(pool.attributes().get(name.key()), name.key());
    }
}
