package io.safca.endpoint;

import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A server in simulated time, whose pool lends nothing for load and replaces held and slow workers. Each route has Poisson arrivals,
 * and calls one dependency.
 */
final class SimulatedServer implements Capacity {
    static final int BUDGET = 1000;
    private static final long TICK = MILLI;
    private static final long REVIEW_EVERY = 25 * MILLI;

    private final int size;
    private final SplittableRandom random;
    private final Admission admission = new Admission(this);
    private final List<Route> routes = new ArrayList<>();
    private final ArrayDeque<Call> queue = new ArrayDeque<>();
    private final List<Call> held = new ArrayList<>();
    private long now = SECOND;
    private int running;
    private int replacements;
    int mostHeld;
    boolean cpuScarce;

    /** False for a pool at a learned limit, in which only held workers are replaced. */
    boolean poolGrows = true;

    /** Serves its callers in order, {@code places} at a time. Beyond {@code knee} callers, each further one slows all. */
    static final class Dependency {
        private final List<Call> calls = new ArrayList<>();
        int places = Integer.MAX_VALUE;
        int knee = Integer.MAX_VALUE;
        int mostCallers;

        /** The share of callers that take the place of the last one to get one, who starts to wait anew, as in HikariCP. */
        double barging;
    }

    /** Its counts are of the requests that have arrived since the latest phase began. */
    static final class Route {
        final String path;
        final Dependency dependency;
        double perSecond;
        long run;
        boolean exponential;
        double stuckShare;
        private double nextAt;
        private Counts counts = new Counts();

        private Route(String path, Dependency dependency, double perSecond, long run) {
            this.path = path;
            this.dependency = dependency;
            this.perSecond = perSecond;
            this.run = run;
        }

        Counts counts() {
            return counts;
        }
    }

    static final class Counts {
        int arrived;
        int inTime;
        int answered;
        int refused;

        double shareInTime() {
            return (double) inTime / arrived;
        }
    }

    private static final class Call {
        Route route;
        Counts counts;
        long arrivedAt;
        Request request;
        double work;
    }

    SimulatedServer(int size, long seed, long deadline, boolean refuses) {
        this.size = size;
        this.random = new SplittableRandom(seed);
        admission.follow(new AdmissionRules(true, deadline, refuses, Map.of()), now);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int mostRunning() {
        return poolGrows ? size + replacements : size;
    }

    @Override
    public boolean canDrainQueue() {
        return !queue.isEmpty() && running + held.size() < size + BUDGET - 1;
    }

    Route route(String path, Dependency dependency, double perSecond, long run) {
        Route route = new Route(path, dependency, perSecond, run);
        route.nextAt = (double) now;
        routes.add(route);
        return route;
    }

    /** For a route whose rate has been next to nothing, and whose next arrival is therefore far off. */
    void resume(Route route, double perSecond) {
        route.perSecond = perSecond;
        route.nextAt = (double) now;
    }

    /** Begins a phase, and runs it. Its requests count for it even if they end in a later one. */
    void run(double seconds) {
        routes.forEach(route -> route.counts = new Counts());
        List<Dependency> dependencies =
                routes.stream().map(route -> route.dependency).distinct().toList();
        for (long until = now + (long) (seconds * SECOND); now < until; now += TICK) {
            routes.forEach(this::arrive);
            dependencies.forEach(this::serve);
            if (now % REVIEW_EVERY == 0) {
                admission.review(
                        now,
                        cpuScarce,
                        !poolGrows && !queue.isEmpty() && now - queue.element().arrivedAt > 100 * MILLI);
                replacements = admission.states(now, true).stream()
                        .mapToInt(EndpointState::running)
                        .sum();
            }
            admit();
        }
    }

    private void arrive(Route route) {
        for (; route.nextAt <= now; route.nextAt += random.nextExponential() * SECOND / route.perSecond) {
            Call call = new Call();
            call.route = route;
            call.counts = route.counts;
            call.arrivedAt = now;
            route.counts.arrived++;
            queue.add(call);
        }
    }

    private void serve(Dependency dependency) {
        int callers = dependency.calls.size();
        dependency.mostCallers = Math.max(dependency.mostCallers, callers);
        double speed = Math.pow(Math.min(1, (double) dependency.knee / Math.max(1, callers)), 2);
        for (int i = Math.min(callers, dependency.places) - 1; i >= 0; i--) {
            Call call = dependency.calls.get(i);
            call.work -= speed * TICK;
            if (call.work <= 0) {
                dependency.calls.remove(i);
                running--;
                call.counts.answered++;
                call.counts.inTime += now - call.arrivedAt <= SECOND ? 1 : 0;
                var unused = admission.end(call.request, 200, now);
            }
        }
    }

    private void admit() {
        if (held.size() != admission.held()) {
            held.removeIf(this::proceeds);
        }
        while (!queue.isEmpty() && running < mostRunning() && running + held.size() < size + BUDGET) {
            Call call = queue.remove();
            call.request = admission.arrive("GET", call.route.path, call.arrivedAt, true, now);
            if (!proceeds(call)) {
                held.add(call);
            }
            if (held.size() != admission.held()) {
                held.removeIf(this::proceeds);
            }
        }
        assertThat(held).hasSize(admission.held());
        mostHeld = Math.max(mostHeld, held.size());
    }

    private boolean proceeds(Call call) {
        Route route = call.route;
        if (call.request.state() == Request.State.REFUSED) {
            call.counts.refused++;
        } else if (call.request.state() == Request.State.RUNNING) {
            running++;
            call.work = route.run
                    * (route.exponential ? random.nextExponential() : 1)
                    * (random.nextDouble() < route.stuckShare ? 100 : 1);
            Dependency dependency = route.dependency;
            boolean barges = dependency.barging > 0
                    && dependency.calls.size() >= dependency.places
                    && random.nextDouble() < dependency.barging;
            dependency.calls.add(barges ? dependency.calls.set(dependency.places - 1, call) : call);
        }
        return call.request.state() != Request.State.HELD;
    }
}
