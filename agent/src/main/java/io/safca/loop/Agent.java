package io.safca.loop;

import io.safca.config.Options;
import io.safca.instrument.Weaver;
import io.safca.jmx.Backstage;
import io.safca.model.Mode;
import io.safca.model.Pin;
import io.safca.policy.Planner;
import io.safca.pool.Budget;
import io.safca.pool.Chores;
import io.safca.pool.Pools;
import io.safca.probe.Catalog;
import io.safca.reconfig.Defaults;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import java.lang.instrument.Instrumentation;
import org.slf4j.Logger;
import org.slf4j.simple.SimpleLoggerFactory;

/** Puts the agent together. The application's {@code main} waits for this, so whatever can be left to a thread is. */
public final class Agent {
    private final Instrumentation instrumentation;
    private final Logger log;
    private final Pools pools;
    private final Backstage backstage;
    private boolean woven;

    private Agent(String version, Options options, Instrumentation instrumentation, Logger log) {
        this.instrumentation = instrumentation;
        this.log = log;
        EventLog events = new EventLog();
        Budget budget = new Budget(options.budget());
        Defaults defaults = new Defaults(options.pools(), options.include(), options.exclude());
        Reconfigurer reconfigurer = new Reconfigurer(options.mode(), defaults, Planner::opening, events);
        this.pools = new Pools(budget, reconfigurer::adopt);
        this.backstage = new Backstage(version, new Catalog(), reconfigurer, events, budget, this::switchMode);
    }

    /** Called by name from the entry point. */
    public static Agent start(String version, String argument, Instrumentation instrumentation) {
        // Not through LoggerFactory, which obeys the application's slf4j.provider.
        Logger log = new SimpleLoggerFactory().getLogger("safca");
        Options options = Options.read(argument, System.getProperties(), System.getenv());
        Agent agent = new Agent(version, options, instrumentation, log);
        if (options.mode() != Mode.OFF) {
            agent.weave();
        }
        agent.backstage.events().subscribe(event -> log.info("{} {}", event.time(), event.line()));
        Chores.daemon("safca-loop", new ControlLoop(agent.pools, agent.backstage, options.interval(), log))
                .start();
        Chores.daemon("safca-start", new Edges(agent.backstage, options, instrumentation, log))
                .start();
        greet(version, options, log);
        return agent;
    }

    private static void greet(String version, Options options, Logger log) {
        if (!options.problems().isEmpty()) {
            log.warn(
                    "SAFCA {} is in mode {} because of a bad option: {}",
                    version,
                    options.mode(),
                    String.join("; ", options.problems()));
            return;
        }
        Pin pin = options.pools().pin();
        log.info(
                "SAFCA {} started: mode={}, {}, ceiling={}, budget={}",
                version,
                options.mode(),
                pin == null ? "policy=" + options.pools().policy() : "architecture=" + pin.architecture(),
                options.pools().ceiling(),
                options.budget());
    }

    /** An agent that starts in mode {@code off} changes no class until it is turned on. */
    private synchronized void weave() {
        if (!woven) {
            Weaver.install(instrumentation, pools, log::warn);
            woven = true;
        }
    }

    private void switchMode(Mode mode) {
        if (mode != Mode.OFF) {
            weave();
        }
        backstage.reconfigurer().setMode(mode, Reconfigurer.OPERATOR);
    }

    public Pools pools() {
        return pools;
    }
}
