package io.safca.console.fleet.supervise;

import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.observe.Observer;
import io.safca.console.fleet.supervise.plan.Action;
import io.safca.console.fleet.supervise.plan.RoundDecision;
import io.safca.console.fleet.supervise.plan.TierPlanner;
import io.safca.console.fleet.supervise.settings.ActionStep;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
import io.safca.console.fleet.table.SharedTable;
import io.safca.console.text.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The loop. Each action runs on a thread of its own, so the rounds go on while a node starts. */
public final class Supervisor implements AutoCloseable {
    private record ActionEnd(Action action, boolean done, long millis) {}

    private final long origin = System.nanoTime();
    private final SupervisorSettings settings;
    private final boolean acting;
    private final SupervisorLog log;
    private final Observer observer;
    private final TierPlanner planner;
    private final ActionRunner runner;
    private final List<Thread> workers = new ArrayList<>();
    private final Queue<ActionEnd> endings = new ConcurrentLinkedQueue<>();
    private final AtomicInteger failures = new AtomicInteger();
    private long nextRound;

    /** Guarded by {@code workers}. */
    private boolean stopping;

    /** Unless it is {@code acting}, it runs no command. */
    public Supervisor(SupervisorSettings settings, Fleet fleet, boolean acting, SupervisorLog log) {
        this(settings, fleet, acting, log, ActionJournal.NONE);
    }

    Supervisor(SupervisorSettings settings, Fleet fleet, boolean acting, SupervisorLog log, ActionJournal journal) {
        requireCommands(settings, acting);
        this.settings = settings;
        this.acting = acting;
        this.log = log;
        observer = new Observer(settings, fleet, this::millis, log::news);
        planner = new TierPlanner(settings);
        runner = new ActionRunner(settings, journal);
        fleet.onNews(log::news);
        log.news(acting ? "supervising, and acting" : "supervising with advice only: --act runs the commands");
    }

    static void requireCommands(SupervisorSettings settings, boolean acting) {
        if (acting && settings.commands().isEmpty()) {
            throw new Failure("there is nothing to act with: the file has no commands");
        }
    }

    /** Before the first round: carries on an action that another supervisor has begun. */
    void resume(Action action, ActionJournal.Progress from) {
        log.news(action.title() + " was begun by another leader, and goes on from its command " + from.step());
        planner.resumed(action);
        synchronized (workers) {
            begin(action, from);
        }
    }

    /** Kills the programs that run, and leaves their actions in the journal. */
    void abandon() throws InterruptedException {
        List<Thread> busy;
        synchronized (workers) {
            stopping = true;
            busy = List.copyOf(workers);
        }
        busy.forEach(Thread::interrupt);
        for (Thread worker : busy) {
            worker.join();
        }
    }

    /** Waits until a round is due, and runs it. */
    public void round() throws InterruptedException {
        TimeUnit.MILLISECONDS.sleep(nextRound - millis());
        nextRound = millis() + settings.timing().round().toMillis();
        // Before the probes: one that was sent while its node restarted says nothing of the node that came back.
        for (ActionEnd ending; (ending = endings.poll()) != null; ) {
            planner.ended(ending.action, ending.done, ending.millis);
        }
        Observation seen = observer.observe();
        RoundDecision decision = planner.decide(seen);
        log.round(seen, decision);
        synchronized (workers) {
            workers.removeIf(worker -> !worker.isAlive());
            if (!stopping) {
                decision.actions().forEach(action -> begin(action, null));
            }
        }
    }

    /** Begins no more actions, waits for those under way, and returns how many have failed. Any thread may call it. */
    public int finish() throws InterruptedException {
        List<Thread> busy;
        synchronized (workers) {
            stopping = true;
            busy = workers.stream().filter(Thread::isAlive).toList();
        }
        if (!busy.isEmpty()) {
            log.news("stopping, once the actions under way have ended");
        }
        for (Thread worker : busy) {
            worker.join();
        }
        return failures.get();
    }

    private void begin(Action action, ActionJournal.@Nullable Progress from) {
        Optional<ActionStep> lacking = runner.lacks(action);
        boolean run = acting && lacking.isEmpty();
        Map<ActionStep, List<List<String>>> commands = Map.of();
        try {
            commands = runner.commands(action);
        } catch (IllegalArgumentException e) {
            if (!run) {
                log.news(action.title() + " could not be done: " + e.getMessage());
            }
        }
        log.decided(run ? "action" : "advice", action, commands);
        if (run) {
            Thread worker = new Thread(() -> perform(action, from), "safca-action");
            workers.add(worker);
            worker.start();
            return;
        }
        if (acting) {
            log.news(action.title() + " is only advised: the file has no command for " + lacking.orElseThrow());
        }
        if (from != null) {
            log.news(action.title() + " is left unfinished, since this peer cannot run it");
            runner.journal().ended(action);
        }
        endings.add(new ActionEnd(action, false, millis()));
    }

    private void perform(Action action, ActionJournal.@Nullable Progress from) {
        String problem = null;
        try {
            performAndStrikeOut(action, from);
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (e instanceof InterruptedException || e instanceof SharedTable.Deposed || Thread.interrupted()) {
                log.news(action.title() + " is left to the next leader");
                return;
            }
            problem = Objects.requireNonNullElse(e.getMessage(), e.toString());
            failures.incrementAndGet();
        }
        log.ended(action, problem);
        endings.add(new ActionEnd(action, problem == null, millis()));
    }

    /** One that has failed is over too. One that the table could not follow stays there, for the next leader to finish. */
    private void performAndStrikeOut(Action action, ActionJournal.@Nullable Progress from)
            throws IOException, InterruptedException {
        try {
            runner.perform(action, from, log::news);
        } catch (IOException | IllegalArgumentException e) {
            runner.journal().ended(action);
            throw e;
        }
        runner.journal().ended(action);
    }

    private long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - origin);
    }

    @Override
    public void close() throws IOException {
        observer.close();
    }
}
