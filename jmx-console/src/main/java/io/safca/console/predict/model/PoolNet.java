package io.safca.console.predict.model;

import io.safca.console.petri.Net;
import io.safca.console.petri.Place;
import io.safca.console.petri.Transition;
import io.safca.protocol.settings.Architecture;
import java.util.ArrayList;
import java.util.List;

/**
 * The net of a thread pool. An arriving task takes an idle thread, borrows one, queues or is rejected: the first of these
 * that it can. Under DTC, borrowing comes first.
 */
public final class PoolNet {
    /** The agent retires as many borrowed threads as have been spare for this long. */
    private static final double SPARE_MILLIS = 1000;

    // Priorities. The next task of a clump arrives last, when the one before has found its place.
    private static final int ARRIVE = 0;
    private static final int REJECT = 1;
    private static final int ENQUEUE = 2;
    private static final int BORROW_LAST = 3;
    private static final int TAKE = 4;
    private static final int BORROW_FIRST = 5;
    private static final int RUN = 6;

    private final PoolScenario scenario;
    private final Net net = new Net();
    private final List<Transition> finishes = new ArrayList<>();
    private final List<Transition> creations = new ArrayList<>();
    private final Place arrived = net.place("arrived", 0, Place.Kind.ORIGIN);
    private final Place queue;
    private final Place idle;
    private final Place running;

    private PoolNet(PoolScenario scenario) {
        this.scenario = scenario;
        // An overloaded pool starts full: a long queue would take the whole run to fill.
        queue = net.place("queue", scenario.overloaded() && scenario.bounded() ? scenario.queue() : 0);
        // As a stack, the nth token has lain here for as long as n threads have been spare.
        idle = net.place("idle", scenario.threads(), Place.Kind.STACK);
        running = net.place("running");
    }

    public static MeasuredNet of(PoolScenario scenario) {
        return new PoolNet(scenario).build();
    }

    private MeasuredNet build() {
        Place source = net.place("source", 1);
        List<Transition> arrivals =
                scenario.model().fit(scenario.workload().gap()).connect(net, "arrive", ARRIVE, source, source, arrived);
        net.immediate("start", TAKE).from(arrived, idle).to(running);
        if (scenario.queue() > 0) {
            Transition enqueue = net.immediate("enqueue", ENQUEUE).from(arrived).to(queue);
            if (scenario.bounded()) {
                enqueue.inhibitedBy(queue, scenario.queue());
            }
            net.immediate("dequeue", TAKE).from(queue, idle).to(running);
        }
        Transition reject = net.immediate("reject", REJECT).from(arrived);
        run("run", running, idle);
        if (scenario.borrows()) {
            lend(net.place("credit", scenario.mostThreads() - scenario.threads()));
        }
        return new MeasuredNet(net, arrivals, finishes, List.of(reject), creations, warmUp());
    }

    private void lend(Place credit) {
        if (scenario.architecture() == Architecture.ELASTIC) {
            Place borrowed = net.place("borrowed");
            borrow(BORROW_LAST, credit, starting(running), borrowed);
            net.deterministic("retire", SPARE_MILLIS).from(idle, borrowed).to(credit);
        } else {
            Place alone = net.place("running on new thread");
            borrow(BORROW_FIRST, credit, starting(alone));
            run("run and end", alone, credit);
        }
    }

    private void borrow(int priority, Place credit, Place... to) {
        creations.add(net.immediate("borrow", priority).from(arrived, credit).to(to));
        if (scenario.queue() > 0) {
            creations.add(net.immediate("borrow for queued", priority)
                    .from(queue, credit)
                    .to(to));
        }
    }

    /** Where a task waits for its new thread, before it goes on to a place. */
    private Place starting(Place then) {
        if (scenario.threadStart() == 0) {
            return then;
        }
        Place starting = net.place("starting");
        scenario.model().fit(new Delay(scenario.threadStart(), 0)).connect(net, "create", RUN, starting, then);
        return starting;
    }

    private void run(String name, Place from, Place freed) {
        finishes.addAll(scenario.model().fit(scenario.workload().runTime()).connect(net, name, RUN, from, freed));
    }

    /** The arrivals of ten of the slow tasks' run times, and of two passes through a queue that starts full. */
    private long warmUp() {
        Workload workload = scenario.workload();
        double runs =
                10 * workload.demand() * Math.max(1, (1 + workload.runTime().variability()) / 2);
        double passes = 2.0 * queue.tokens() * workload.arrivalRate() / scenario.capacity();
        return (long) Math.max(10_000, runs + passes);
    }
}
