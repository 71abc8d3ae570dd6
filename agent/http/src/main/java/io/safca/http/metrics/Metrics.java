package io.safca.http.metrics;

import static io.safca.http.metrics.MetricFamilies.flag;

import io.safca.http.Body;
import io.safca.http.metrics.MetricFamilies.Subject;
import io.safca.protocol.mbean.PoolAttribute;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.Snapshot;
import io.safca.protocol.state.Snapshot.PoolState;
import io.safca.protocol.state.Snapshot.RuleState;
import io.safca.protocol.state.Standing;
import io.safca.protocol.state.Verdict;
import io.safca.protocol.state.Wait;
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
    public static Body scrape(Snapshot agent) {
        return PrometheusText.of(families -> add(families, agent));
    }

    public static void add(MetricFamilies families, Snapshot agent) {
        add(families, List.of(Subject.of(agent)));
    }

    static void add(MetricFamilies families, List<Subject<Snapshot>> agents) {
        Metrics metrics = new Metrics(families, agents);
        metrics.ofAgents();
        metrics.ofStanding();
        metrics.ofAllPools();
        metrics.ofPoolWork();
        metrics.ofPoolSettings();
        metrics.ofIncidents();
        metrics.ofDefinitions();
        EndpointMetrics.add(families, metrics.pools);
    }

    private void ofStanding() {
        List<Subject<Standing>> joining = agents.stream()
                .filter(agent -> agent.thing().standing().joins())
                .map(agent -> new Subject<>(agent.labels(), agent.thing().standing()))
                .toList();
        families.gauge(
                "safca.fleet.cut_off",
                "",
                "1 while no peer has the node, which keeps its last settings and shares.",
                joining,
                it -> flag(it.peer().isEmpty()));
        families.gauge(
                "safca.fleet.drift",
                "",
                "1 while the node differs from the fleet's settings.",
                joining,
                it -> flag(!it.drift().isEmpty()));
        families.gauge(
                "safca.fleet.share.threads",
                "{thread}",
                "The node's share of a budget of its peers.",
                joining.stream()
                        .flatMap(node -> node.thing().shares().entrySet().stream()
                                .map(share -> node.part("budget", share.getKey(), share.getValue())))
                        .toList(),
                threads -> threads);
    }

    private void ofAgents() {
        List<Subject<Integer>> versions = agents.stream()
                .map(it -> it.part("version", String.valueOf(it.thing().version()), 1))
                .toList();
        families.gauge("safca.build.info", "", "The agent's version.", versions, one -> one);
        families.states("safca.mode", "1 for the agent's mode.", agents, "mode", Mode.values(), Snapshot::mode);
        families.gauge(
                "safca.budget.threads", "{thread}", "The most borrowed threads in the JVM.", agents, Snapshot::budget);
        families.gauge(
                "safca.borrowed_threads",
                "{thread}",
                "Borrowed threads in the JVM.",
                agents,
                Snapshot::borrowedThreads);
        families.gauge(
                "safca.config.in_force",
                "",
                "0 while the configuration file is refused.",
                agents,
                it -> flag(it.configProblem().isEmpty()));
        families.gauge(
                "safca.loop.stalled",
                "s",
                "How long the control loop has been stalled; 0 while it runs.",
                agents,
                Snapshot::loopStalledSeconds);
    }

    private void ofAllPools() {
        families.gauge(
                "safca.pools.omitted",
                "{pool}",
                "Pools that have no series, since only the worst and the last used have.",
                agents,
                Snapshot::omittedPools);
        total("submitted", "Tasks handed to any pool, omitted and ended ones too.", Counts::submitted);
        total("completed", "Tasks that have ended in any pool.", Counts::completed);
        total("rejected", "Tasks that any pool has rejected.", Counts::rejected);
    }

    private void total(String name, String help, ToDoubleFunction<Counts> value) {
        families.counter(
                "safca.tasks." + name,
                "{task}",
                help,
                agents,
                it -> value.applyAsDouble(it.total().counts()));
    }

    private void ofPoolWork() {
        count("tasks.submitted", "{task}", "Tasks handed to the pool, rejected ones too.", Counts::submitted);
        count("tasks.completed", "{task}", "Tasks that have ended, normally or not.", Counts::completed);
        count("tasks.rejected", "{task}", "Tasks given to the rejection handler.", Counts::rejected);
        count("threads_started", "{thread}", "Workers started, residents and borrowed ones.", Counts::threadsCreated);
        families.counter(
                "safca.pool.flips",
                "{flip}",
                "Times that the pool has left HSHA as a task arrived.",
                pools,
                it -> number(it, PoolAttribute.FLIPS));
        gauge("queued_tasks", "{task}", "Tasks waiting for a worker.", Gauges::queueLength);
        families.gauge(
                "safca.pool.oldest_wait",
                "s",
                "How long the head of the queue has waited.",
                pools,
                PoolState::oldestWaitSeconds);
        gauge("threads", "{thread}", "Workers, residents and borrowed ones.", Gauges::threads);
        gauge("busy_threads", "{thread}", "Workers that are running a task.", Gauges::busy);
        gauge("borrowed_threads", "{thread}", "Workers that the agent has lent.", Gauges::borrowed);
        gauge("stuck_threads", "{thread}", "Workers that are taken to be stuck.", Gauges::stuck);
        histogram("wait", "Time in the queue.");
        histogram("run", "Run time.");
        histogram("response", "Time from arrival to end.");
    }

    private void ofPoolSettings() {
        setting("size_threads", "{thread}", "The pool's own size, and its standing loan.", PoolAttribute.SIZE);
        setting("ceiling_threads", "{thread}", "The most threads in the pool.", PoolAttribute.CEILING);
        setting("managed", "", "1 if the agent may lend the pool threads.", PoolAttribute.MANAGED);
        setting("pinned", "", "1 if an architecture is pinned.", PoolAttribute.PINNED);
        setting(
                "pin_remaining",
                "s",
                "Until the pin expires; 0 with no pin, or no expiry.",
                PoolAttribute.PIN_SECONDS_LEFT);
        List<Subject<Integer>> kinds = pools.stream()
                .map(it -> it.part("kind", text(it.thing(), PoolAttribute.KIND), 1)
                        .part("policy", text(it.thing(), PoolAttribute.POLICY), 1))
                .toList();
        families.gauge("safca.pool.info", "", "The pool's kind and policy.", kinds, one -> one);
        states(PoolAttribute.ARCHITECTURE, Architecture.values());
        states(PoolAttribute.VERDICT, Verdict.values());
    }

    /** The cause's own words stay out of the labels, which they would make unbounded. */
    private void ofIncidents() {
        List<Subject<PoolState>> recording = pools.stream()
                .filter(pool -> pool.thing().attributes().containsKey(PoolAttribute.INCIDENTS.key()))
                .toList();
        families.counter(
                "safca.pool.incidents",
                "{incident}",
                "Incidents that have begun.",
                recording,
                it -> number(it, PoolAttribute.INCIDENTS));
        families.gauge(
                "safca.pool.incident.open",
                "",
                "1 while the pool has an open incident.",
                recording,
                it -> flag(!text(it, PoolAttribute.CAUSE_KIND).isEmpty()));
        families.states(
                "safca.pool.incident.cause",
                "1 for what most workers of the open incident wait for.",
                recording,
                "cause",
                Wait.Kind.values(),
                it -> text(it, PoolAttribute.CAUSE_KIND));
    }

    private void ofDefinitions() {
        List<Subject<Integer>> members = pools.stream()
                .flatMap(it -> ((List<?>) attribute(it.thing(), PoolAttribute.DOMAINS))
                        .stream().map(domain -> it.part("domain", domain.toString(), 1)))
                .toList();
        families.gauge("safca.domain.member", "", "1 for each pool of a domain.", members, one -> one);
        List<Subject<RuleState>> rules = agents.stream()
                .flatMap(agent -> agent.thing().rules().stream().map(rule -> agent.part("rule", rule.name(), rule)))
                .toList();
        families.gauge("safca.rule.enabled", "", "0 once the rule has failed.", rules, rule -> flag(rule.enabled()));
        families.counter("safca.rule.firings", "{firing}", "Times that the rule has acted.", rules, RuleState::firings);
        families.counter(
                "safca.rule.failed_actions",
                "{action}",
                "Posts that were given up, and thread dumps that could not be saved.",
                rules,
                RuleState::failedActions);
    }

    private void count(String name, String unit, String help, ToDoubleFunction<Counts> value) {
        families.counter(
                "safca.pool." + name,
                unit,
                help,
                pools,
                it -> value.applyAsDouble(it.figures().counts()));
    }

    private void gauge(String name, String unit, String help, ToDoubleFunction<Gauges> value) {
        families.gauge(
                "safca.pool." + name,
                unit,
                help,
                pools,
                it -> value.applyAsDouble(it.figures().gauges()));
    }

    private void setting(String name, String unit, String help, PoolAttribute attribute) {
        families.gauge("safca.pool." + name, unit, help, pools, it -> number(it, attribute));
    }

    private void states(PoolAttribute attribute, Enum<?>[] all) {
        String name = attribute.key();
        families.states(
                "safca.pool." + name, "1 for the pool's " + name + ".", pools, name, all, it -> text(it, attribute));
    }

    private void histogram(String latency, String help) {
        families.histogram(
                "safca.pool.task." + latency,
                "s",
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
