package io.safca.console.predict.model;

import io.safca.console.petri.Guard;
import io.safca.console.petri.Net;
import io.safca.console.petri.Place;
import io.safca.console.petri.Transition;
import java.util.List;
import java.util.Locale;

/**
 * The JBoss instance pool of Souza, Arteiro, Rosa and Maciel, with the delays that they measured. A request is logged,
 * takes an idle instance or creates one, is served, clears the instance, and puts it back unless the pool is full.
 *
 * @param traffic a multiple of the paper's
 * @param waitLimit the milliseconds after which a request stops waiting in strict mode
 */
public record InstancePool(Mode mode, int size, double traffic, double waitLimit, DelayModel model) {
    public static final int PAPER_SIZE = 100;

    // Priorities. The next request of a clump arrives last.
    private static final int ARRIVE = 0;
    private static final int MOVE = 1;

    /** Whether the size limits the instances in use, or only those kept. */
    public enum Mode {
        STRICT,
        NON_STRICT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The paper's table, in microseconds. */
    public enum Step {
        GENERATE_REQUEST(1021.74, 4572.40),
        LOG(41.37, 323.14),
        CREATE(187.12, 477.77),
        GET_POOLED(2.02, 6.45),
        INVOKE_NEXT(16.24, 299.12),
        CLEAR(45.16, 364.56),
        PUT(3.14, 59.66);

        private final double mean;
        private final double deviation;

        Step(double mean, double deviation) {
            this.mean = mean;
            this.deviation = deviation;
        }

        public Delay delay() {
            return new Delay(mean / 1000, deviation / 1000);
        }
    }

    /** It starts with no instance, as the server does. */
    public MeasuredNet experiment() {
        Net net = new Net();
        Place client = net.place("client", 1);
        Place logging = net.place("logging", 0, Place.Kind.ORIGIN);
        Place waiting = net.place("waiting");
        Place admitted = net.place("admitted");
        Place pooled = net.place("pooled");
        Place getting = net.place("getting");
        Place creating = net.place("creating");
        Place serving = net.place("serving");
        Place clearing = net.place("clearing");
        Place putting = net.place("putting");
        Place done = net.place("done");

        Delay gap = Step.GENERATE_REQUEST.delay();
        List<Transition> arrivals = model.fit(new Delay(gap.mean() / traffic, gap.deviation() / traffic))
                .connect(net, "generateRequest", ARRIVE, client, client, logging);
        model.fit(Step.LOG.delay()).connect(net, "log", MOVE, logging, waiting);
        Transition admit = net.immediate("admit", MOVE).from(waiting).to(admitted);
        net.immediate("hit", MOVE).from(admitted, pooled).to(getting);
        Transition miss = net.immediate("miss", MOVE)
                .from(admitted)
                .inhibitedBy(pooled, 1)
                .to(creating);
        model.fit(Step.GET_POOLED.delay()).connect(net, "getPooled", MOVE, getting, serving);
        model.fit(Step.CREATE.delay()).connect(net, "create", MOVE, creating, serving);
        model.fit(Step.INVOKE_NEXT.delay()).connect(net, "invokeNext", MOVE, serving, clearing);
        model.fit(Step.CLEAR.delay()).connect(net, "clear", MOVE, clearing, putting);
        model.fit(Step.PUT.delay()).connect(net, "put", MOVE, putting, done);
        List<Transition> finishes = List.of(
                net.immediate("keep", MOVE).from(done).inhibitedBy(pooled, size).to(pooled),
                net.immediate("discard", MOVE).from(done).when(Guard.atLeast(pooled, size)));
        if (mode == Mode.NON_STRICT) {
            return new MeasuredNet(net, arrivals, finishes, List.of(), List.of(miss), 0);
        }
        Place permits = net.place("permits", size);
        admit.from(permits);
        finishes.forEach(finish -> finish.to(permits));
        Transition timeout = net.deterministic("timeout", waitLimit).from(waiting);
        return new MeasuredNet(net, arrivals, finishes, List.of(timeout), List.of(miss), 0);
    }
}
