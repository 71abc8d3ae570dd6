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
import io.safca.pool.SerialChore;
import io.safca.probe.Catalog;
import io.safca.reconfig.Defaults;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import java.lang.instrument.Instrumentation;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.simple.SimpleLoggerFactory;

/** Puts the agent together. The application's {@code main} waits for this, so whatever can be left to a thread is. */
public final class Agent {
    /** Not through LoggerFactory, which obeys the application's slf4j.provider. */
    private static final Logger LOG = new SimpleLoggerFactory().getLogger("safca");

    private final Options options;
    private final Instrumentation instrumentation;
    private final Pools pools;
    private final Backstage backstage;
    private boolean woven;

    private Agent(String version, Options options, Instrumentation instrumentation) {
        this.options = options;
        this.instrumentation = instrumentation;
        EventLog events = new EventLog();
        Budget budget = new Budget(options.budget());
        Defaults defaults = new Defaults(options.pools(), options.include(), options.exclude());
        Reconfigurer reconfigurer = new Reconfigurer(options.mode(), defaults, Planner::opening, events);
        this.pools = new Pools(budget, reconfigurer::adopt);
        this.backstage = new Backstage(version, new Catalog(), reconfigurer, events, budget, this::switchMode);
    }

    /** Called by name from the entry point, before {@code main}. Returns the line that it logged. */
    public static String start(String version, String argument, Instrumentation instrumentation) {
        Options options = Options.read(argument, System.getProperties(), System.getenv());
        String greeting = greeting(version, options);
        new Agent(version, options, instrumentation).run();
        greet(greeting, options);
        return greeting;
    }

    /**
     * Called by name from the entry point, in a running JVM. A mistyped option is refused, since the operator is there to
     * mend it, and an agent that had started could not be given new ones.
     */
    public static String attach(String version, String argument, Instrumentation instrumentation) {
        List<String> typos = Options.problemsIn(argument);
        if (!typos.isEmpty()) {
            throw new IllegalStateException(String.join("; ", typos));
        }
        Options options = Options.read(argument, System.getProperties(), System.getenv());
        String greeting = greeting(version, options);
        new Agent(version, options, instrumentation).run();
        // A stderr that nobody reads may be why this JVM hangs.
        new SerialChore(() -> greet(greeting, options)).request();
        return greeting;
    }

    /** The loop comes first: in a JVM that can start no more threads, nothing is to be woven. */
    private void run() {
        backstage.events().subscribe(event -> LOG.info("{} {}", event.time(), event.line()));
        Chores.daemon("safca-loop", new ControlLoop(pools, backstage, options.interval(), LOG))
                .start();
        if (options.mode() != Mode.OFF) {
            weave();
        }
        try {
            Chores.daemon("safca-start", new Edges(backstage, options, instrumentation, LOG))
                    .start();
        } catch (OutOfMemoryError e) {
            LOG.warn("The agent runs, but cannot be reached: {}", e.toString());
        }
    }

    private static String greeting(String version, Options options) {
        if (!options.problems().isEmpty()) {
            return "SAFCA " + version + " is in mode " + options.mode() + " because of a bad option: "
                    + String.join("; ", options.problems());
        }
        Pin pin = options.pools().pin();
        return "SAFCA " + version + " started: mode=" + options.mode() + ", "
                + (pin == null ? "policy=" + options.pools().policy() : "architecture=" + pin.architecture())
                + ", ceiling=" + options.pools().ceiling() + ", budget=" + options.budget();
    }

    private static void greet(String greeting, Options options) {
        if (options.problems().isEmpty()) {
            LOG.info("{}", greeting);
        } else {
            LOG.warn("{}", greeting);
        }
    }

    /** An agent that starts in mode {@code off} changes no class until it is turned on. */
    private synchronized void weave() {
        if (!woven) {
            Weaver.install(instrumentation, pools, LOG::warn);
            woven = true;
        }
    }

    private void switchMode(Mode mode) {
        if (mode != Mode.OFF) {
            weave();
        }
        backstage.reconfigurer().setMode(mode, Reconfigurer.OPERATOR);
    }
}
