package io.safca.startup;

import io.safca.action.Actions;
import io.safca.blind.BlindSpots;
import io.safca.export.FlightEvents;
import io.safca.feed.PoolFacts;
import io.safca.feed.RuleFeed;
import io.safca.incident.IncidentFolder;
import io.safca.incident.Incidents;
import io.safca.instrument.JdkWeaver;
import io.safca.instrument.Weaver;
import io.safca.jmx.AgentComponents;
import io.safca.jmx.FleetStanding;
import io.safca.journal.StateFolder;
import io.safca.loop.ControlLoop;
import io.safca.loop.Cycle;
import io.safca.loop.InclusionAdvice;
import io.safca.plugin.PolicyJar;
import io.safca.policy.planner.Planner;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.architecture.Architectures;
import io.safca.pool.limit.Budget;
import io.safca.probe.PoolCatalog;
import io.safca.probe.graph.ProbeGraph;
import io.safca.protocol.Text;
import io.safca.protocol.config.LogTarget;
import io.safca.protocol.config.Options;
import io.safca.protocol.config.OptionsCheck;
import io.safca.protocol.config.Reloader;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.log.Log;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.Constraints;
import io.safca.reconfig.transaction.AmendmentStore;
import io.safca.reconfig.transaction.Transactions;
import io.safca.rule.RuleRegistry;
import io.safca.thread.AgentThreads;
import io.safca.thread.BackgroundTask;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Puts the agent together. The application's {@code main} waits for this, so whatever can be left to a thread is. */
public final class Agent {
    private final Logger log;
    private final Options options;
    private final Instrumentation instrumentation;
    private final PolicyJar policies;
    private final Pools pools;
    private final AgentComponents components;
    private final RuleFeed rules;
    private final UnmatchedGlobs globs;

    /** Null until the executors are woven. */
    private volatile @Nullable JdkWeaver weaver;

    private DefinitionSet followed = DefinitionSet.EMPTY;
    private @Nullable Mode followedMode;

    private Agent(
            String version,
            Options options,
            Logger log,
            PolicyJar policies,
            AmendmentStore store,
            Instrumentation instrumentation) {
        this.log = log;
        this.options = options;
        this.policies = policies;
        this.instrumentation = instrumentation;
        Configuration configured = options.configuration();
        EventLog events = new EventLog();
        PoolCatalog catalog = new PoolCatalog();
        Constraints constraints = new Constraints((pool, effective, architecture) ->
                new PoolFacts(pool, catalog.jvm(), () -> effective, () -> architecture));
        Reconfigurer reconfigurer = new Reconfigurer(configured, Planner::opening, constraints, events);
        Transactions transactions = new Transactions(reconfigurer, store, events, catalog::pools, this::followChange);
        ProbeGraph probes = new ProbeGraph(catalog, reconfigurer::definitionSet, options.interval());
        RuleRegistry registry = new RuleRegistry(new Actions(
                reconfigurer, transactions, events, log, options.state(), options.jmxDelay(), this::followRules));
        Path state = options.state();
        Path file = options.config();
        Reloader reloader = file == null ? null : FileWatch.of(options, file, transactions, events);
        Budget budget = new Budget(configured.budget());
        this.globs = new UnmatchedGlobs(reconfigurer, events);
        this.pools = new Pools(budget, new Architectures(), this::adopt);
        this.rules = new RuleFeed(pools, reconfigurer, catalog, probes, events, registry, options.interval());
        this.components = new AgentComponents(
                version,
                catalog,
                probes,
                reconfigurer,
                transactions,
                registry,
                reloader,
                events,
                new Incidents(events, state == null ? null : new IncidentFolder(state, log::warn)),
                new BlindSpots(line -> log.warn("{}", line)),
                budget,
                new FleetStanding(reconfigurer, transactions),
                this::followRules);
    }

    /** Called by name from the entry point, before {@code main}. Returns the line that it logged. */
    public static String start(String version, String argument, Instrumentation instrumentation) {
        Greeting greeting = launch(version, argument, instrumentation);
        greeting.write();
        return greeting.line;
    }

    /**
     * Called by name from the entry point, in a running JVM. A mistyped option is refused, since the operator is there to
     * mend it, and an agent that had started could not be given new ones.
     */
    public static String attach(String version, String argument, Instrumentation instrumentation) {
        List<String> typos = OptionsCheck.problems(argument);
        if (!typos.isEmpty()) {
            throw new IllegalStateException(String.join("; ", typos));
        }
        Greeting greeting = launch(version, argument, instrumentation);
        // A stderr that nobody reads may be why this JVM hangs.
        new BackgroundTask(greeting::write).request();
        return greeting.line;
    }

    private record Greeting(String line, boolean troubled, Logger log) {
        void write() {
            if (troubled) {
                log.warn("{}", line);
            } else {
                log.info("{}", line);
            }
        }
    }

    private static Greeting launch(String version, String argument, Instrumentation instrumentation) {
        PolicyJar policies = new PolicyJar();
        Options options = Options.read(argument, System.getProperties(), System.getenv(), policies::load);
        Logger log = Log.to(options.log());
        Path state = options.state();
        StateFolder folder = state == null
                ? null
                : new StateFolder(state, warning -> new BackgroundTask(() -> log.warn("{}", warning)).request());
        List<Amendment> stored = List.of();
        try {
            stored = folder == null ? stored : folder.open();
        } catch (IOException e) {
            options.addProblem("state: " + e.getMessage());
        }
        Agent agent = new Agent(
                version, options, log, policies, folder == null ? AmendmentStore.NONE : folder, instrumentation);
        agent.run(stored);
        boolean troubled = !options.problems().isEmpty();
        // With no log at all, nothing would tell why the agent only observes.
        boolean unheard = troubled && options.log() instanceof LogTarget.Off;
        return new Greeting(
                agent.greeting(stored.stream()
                        .filter(each -> !(each instanceof Amendment.FleetChange))
                        .count()),
                troubled,
                unheard ? Log.to(new LogTarget.Stderr()) : log);
    }

    /** The loop comes first: in a JVM that can start no more threads, nothing is to be woven. */
    private void run(List<Amendment> stored) {
        AtomicLong logged = new AtomicLong();
        components.events().subscribe(event -> {
            long lost = event.sequence() - 1 - logged.getAndSet(event.sequence());
            if (lost > 0) {
                log.warn("{} came faster than this log could take them", Text.count(lost, "event"));
            }
            if (event.trouble()) {
                log.warn("{} {}", event.time(), event.line());
            } else {
                log.info("{} {}", event.time(), event.line());
            }
        });
        FlightEvents flight = new FlightEvents();
        components.events().subscribe(flight::changed);
        AgentThreads.daemon(
                        "safca-loop",
                        new ControlLoop(
                                pools,
                                new Cycle.Parts(
                                        components,
                                        rules,
                                        flight,
                                        policies,
                                        new InclusionAdvice(components.events()),
                                        this::watchExceptions,
                                        options.interval()),
                                log))
                .start();
        if (!stored.isEmpty()) {
            components.transactions().restore(stored);
        }
        components.incidents().restore();
        followChange();
        Reloader reloader = components.reloader();
        if (reloader != null) {
            FileWatch.start(reloader);
        }
        try {
            AgentThreads.daemon("safca-start", new RemoteAccess(components, options, instrumentation, log))
                    .start();
        } catch (OutOfMemoryError e) {
            log.warn("The agent runs, but cannot be reached: {}", e.toString());
        }
    }

    private String greeting(long restored) {
        String agent = "SAFCA " + components.version();
        Mode mode = components.reconfigurer().mode();
        if (!options.problems().isEmpty()) {
            return agent + " is in mode " + mode + " because of a bad option: " + String.join("; ", options.problems());
        }
        Configuration configured = components.reconfigurer().configured();
        Pin pin = configured.pools().pin();
        return agent + " started: mode=" + mode + ", "
                + (pin == null ? "policy=" + configured.pools().policy() : "architecture=" + pin.architecture())
                + ", ceiling=" + configured.pools().ceiling() + ", budget=" + configured.budget()
                + (options.config() == null
                        ? ""
                        : ", config=" + Text.plain(options.config().toString()))
                + (restored == 0 ? "" : ", with " + Text.count(restored, "stored change"));
    }

    private void adopt(Pool pool) {
        components.reconfigurer().adopt(pool);
        rules.adopt(pool);
        globs.named(pool);
    }

    private void watchExceptions() {
        JdkWeaver installed = weaver;
        if (installed != null) {
            installed.watchExceptions();
        }
    }

    /** Brings the other parts into line with the settings. An agent that starts in mode off changes no class until it is turned on. */
    private synchronized void followChange() {
        Reconfigurer reconfigurer = components.reconfigurer();
        DefinitionSet definitionSet = reconfigurer.definitionSet();
        Mode mode = reconfigurer.mode();
        pools.budget().configure(reconfigurer.configured().budget());
        boolean anyDefinition = !definitionSet.isEmpty() || !followed.isEmpty();
        if (anyDefinition && (definitionSet != followed || mode != followedMode)) {
            rules.refresh();
            components.probes().redefined();
            components.catalog().changed();
        }
        followed = definitionSet;
        followedMode = mode;
        globs.follow();
        if (mode != Mode.OFF && weaver == null) {
            weaver = Weaver.install(instrumentation, pools, components.blindSpots());
        }
    }

    /** A rule has been disabled or enabled. */
    private void followRules() {
        rules.refresh();
    }
}
