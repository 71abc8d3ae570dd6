package io.safca.endpoint;

import io.safca.endpoint.Request.State;
import io.safca.protocol.Nanos;
import io.safca.protocol.script.Routes;
import io.safca.protocol.settings.Architecture;
import io.safca.timing.Timings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Decides when each of one pool's requests enters the application: at once, after it has been held, or never.
 *
 * <p>Its monitor guards the endpoints and their requests. Nothing under it waits, takes another lock or calls the application, and
 * whatever allocates comes before the first change. No held request is stranded, because all that can make room ends with {@link
 * #admitHeld}: an arrival, an end, new rules, and the loop's review. A held thread also reviews now and then, in case the loop has stalled.
 */
public final class Admission {
    /** A full table forgets the endpoints that have had no request for this long. */
    private static final long FORGOTTEN_AFTER = 600 * Nanos.SECOND;

    /** Once requests turn late, there are more of them than places, and a place is wasted on one that ends just too late. */
    private static final double SLACK_IN_OVERLOAD = 0.6;

    private final Capacity capacity;
    private final EndpointTable table = new EndpointTable();
    private final Permits permits;
    private final AtomicLong arrived = new AtomicLong();
    private final AtomicLong left = new AtomicLong();
    private final AtomicInteger held = new AtomicInteger();
    private long refused;
    private long reviewedAt;

    /** What a request's end says of its pool's loan. */
    public enum Ending {
        USUAL,
        TOO_SOON,
        /** It has no endpoint to be compared with. */
        UNKNOWN,
        /** It was slow, beside no more requests of its endpoint than the pool allows by itself, so the loan is not the cause. */
        SLOW_WITHIN_SIZE
    }

    public Admission(Capacity capacity) {
        this.capacity = capacity;
        this.permits = new Permits(capacity, table.all());
    }

    public int held() {
        return held.get();
    }

    public long arrived() {
        return arrived.get();
    }

    /** The requests that have ended or been refused. */
    public long left() {
        return left.get();
    }

    /** Those that were late. */
    public synchronized long refused() {
        return refused;
    }

    public AdmissionRules rules() {
        return permits.rules;
    }

    /** Without limits, held requests go in as the pool has room, as they would have from its queue. */
    public synchronized void follow(AdmissionRules rules, long now) {
        if (!rules.fixedLimits().equals(permits.rules.fixedLimits())) {
            table.fix(rules.fixedLimits());
        }
        permits.rules = rules;
        admitHeld(now);
    }

    /** Returns a request that is running, held or refused. One that is not {@code holdable} always runs. */
    public Request arrive(@Nullable String method, String path, long arrivedAt, boolean holdable, long now) {
        List<String> segments = Routes.segments(method, path);
        synchronized (this) {
            Endpoint endpoint = table.of(Routes.method(method), segments);
            Request request = new Request(this, endpoint, Routes.RPC.equals(method), arrivedAt);
            arrived.incrementAndGet();
            endpoint.arrived++;
            endpoint.arrivedAt = now;
            if (!holdable || (held() == 0 && permits.rules.holdsNothing())) {
                start(request, now);
            } else if (held() == 0 && permits.hasRoom(endpoint) && !isLate(request, now)) {
                start(request, now);
            } else {
                endpoint.timely.add(request);
                held.incrementAndGet();
                if (isLate(request, now)) {
                    turnLate(request, now);
                }
                admitHeld(now);
            }
            return request;
        }
    }

    /** Lets a held request in whatever the limits, as when its thread has been interrupted. */
    public synchronized void release(Request request, long now) {
        if (request.state() == State.HELD) {
            start(request, now);
        }
    }

    /** Keeps a held request out of the application, as when its pool has been stopped. */
    public synchronized void abandon(Request request) {
        if (request.state() == State.HELD) {
            keepOut(request);
        }
    }

    /** The HTTP status is 0 if it is not known. */
    public synchronized Ending end(Request request, int status, long now) {
        if (request.state() != State.RUNNING) {
            return Ending.UNKNOWN;
        }
        Endpoint endpoint = request.endpoint;
        request.leaveFor(State.ENDED);
        endpoint.ended(request);
        permits.running--;
        left.incrementAndGet();
        try {
            return measure(request, status, now);
        } finally {
            admitHeld(now);
            if (endpoint.timings == null && endpoint.isIdle()) {
                table.remove(endpoint);
            }
        }
    }

    /** These client errors also come of too many requests at once: a timeout, a conflict, a locked resource and a quota. */
    public static boolean isFailure(int status) {
        return status >= 500 || status == 408 || status == 409 || status == 423 || status == 429;
    }

    private Ending measure(Request request, int status, long now) {
        Endpoint endpoint = request.endpoint;
        long ran = now - request.startedAt;
        int size = capacity.size();
        boolean failed = isFailure(status);
        endpoint.endedAt = now;
        if (endpoint.timings == null && endpoint != table.other && !endpoint.isSlow() && mayHaveNoRoute(status)) {
            endpoint.arrived--;
            table.other.arrived++;
            table.other.completed++;
            return Ending.USUAL;
        }
        endpoint.completed++;
        endpoint.failed += failed ? 1 : 0;
        boolean slowWithinSize = endpoint.isSlow() && endpoint.slowness.isOverdue(ran) && request.concurrency <= size;
        Ending ending =
                slowWithinSize ? Ending.SLOW_WITHIN_SIZE : endpoint.endedTooSoon(ran) ? Ending.TOO_SOON : Ending.USUAL;
        long deadline = endpoint.deadline(permits.rules.deadline());
        endpoint.limit.ended(request, now, failed, size, deadline);
        if (!failed && request.concurrency <= size && (deadline == 0 || ran <= deadline)) {
            boolean presses =
                    endpoint.held() > 0 || 2 * request.concurrency > size || now - endpoint.turnedLateAt < deadline;
            endpoint.calm.add(ran, endpoint.isSlow() && presses, now);
        }
        Timings timings = endpoint.timings;
        if (timings == null) {
            timings = new Timings();
            endpoint.timings = timings;
        }
        var unused = timings.add(now, request.startedAt - request.arrivedAt, ran, failed, Architecture.HSHA, false);
        return ending;
    }

    /** These are the answers that a scanner gets for any path. */
    private static boolean mayHaveNoRoute(int status) {
        return status == 301 || status == 302 || (status >= 400 && status <= 405);
    }

    /**
     * Finds the slow endpoints, and the stalled ones.
     *
     * @param saturated whether tasks have long waited in the pool's queue, and more threads are known not to help. An endpoint that takes
     *     half of the pool is then limited, even at its usual speed.
     */
    public synchronized void review(long now, boolean cpuScarce, boolean saturated) {
        reviewedAt = now;
        int size = capacity.size();
        long slowSince = 0;
        for (int i = 0; i < table.all().size(); i++) {
            Endpoint endpoint = table.all().get(i);
            long deadline = endpoint.deadline(permits.rules.deadline());
            long age = endpoint.medianAge(now);
            boolean turnsAway = endpoint.held() > 0 || now - endpoint.turnedLateAt < deadline;
            boolean fillsPool = saturated && 2 * endpoint.running.size() > size;
            boolean looksSlow =
                    endpoint.slowness.showsIn(age, cpuScarce) || fillsPool || (endpoint.isSlow() && turnsAway);
            if (endpoint.slowness.review(now, looksSlow)) {
                endpoint.limit.reset(endpoint.isSlow());
            }
            endpoint.fillsPool = endpoint.isSlow() && (endpoint.fillsPool || fillsPool);
            if (endpoint.isSlow()) {
                slowSince = Math.max(slowSince, endpoint.slowness.since());
                endpoint.limit.cpuScarceAt = cpuScarce && (turnsAway || fillsPool) ? now : endpoint.limit.cpuScarceAt;
                endpoint.limit.review(
                        now,
                        endpoint.running.size(),
                        permits.slowRunning(),
                        permits.wouldGetThread(endpoint, now),
                        age,
                        turnsAway,
                        size,
                        deadline);
            }
        }
        permits.slowSince = slowSince;
        admitHeld(now);
        if (table.isFull()) {
            table.removeIdle(endpoint -> now - endpoint.arrivedAt > FORGOTTEN_AFTER);
        }
    }

    /** Reviews, unless someone has since that instant. */
    public synchronized void reviewUnlessDoneSince(long since, long now) {
        if (reviewedAt < since) {
            review(now, false, false);
        }
    }

    /** The endpoint with the fewest running requests goes first, so that a crowded one does not keep the others out. */
    private void admitHeld(long now) {
        while (held() > 0) {
            Endpoint chosen = null;
            for (int i = 0; i < table.all().size(); i++) {
                Endpoint each = table.all().get(i);
                for (Request oldest; (oldest = each.timely.oldest()) != null && isLate(oldest, now); ) {
                    turnLate(oldest, now);
                }
                if (each.nextHeld(now, permits.rules.deadline()) != null
                        && (chosen == null || each.running.size() < chosen.running.size())
                        && permits.hasRoom(each)) {
                    chosen = each;
                }
            }
            Request next = chosen == null ? null : chosen.nextHeld(now, permits.rules.deadline());
            if (next == null) {
                break;
            }
            start(next, now);
        }
        if (held() > 0 && permits.rules.refusesLate()) {
            refuseLate();
        }
    }

    /** A slow endpoint with no history may be a download, but a JVM that starts in an outage must be able to refuse what it cannot begin. */
    private boolean isLate(Request request, long now) {
        long ofPool = permits.rules.deadline();
        boolean untried = request.endpoint.isSlow() && !request.endpoint.calm.isKnown();
        long deadline = untried && permits.rules.refusesLate() ? ofPool : request.endpoint.deadline(ofPool);
        boolean overloaded = request.endpoint.isSlow() && now - request.endpoint.turnedLateAt < deadline;
        long slack = deadline - request.endpoint.recent.expected();
        return deadline > 0 && now - request.arrivedAt > (overloaded ? SLACK_IN_OVERLOAD : 1) * slack;
    }

    /** One that is late only by its endpoint's recent run times may still run if there is room, or those would never be renewed. */
    private void turnLate(Request request, long now) {
        Endpoint endpoint = request.endpoint;
        endpoint.turnedLate++;
        endpoint.turnedLateAt = now;
        endpoint.timely.remove(request);
        endpoint.late.add(request);
        if (permits.rules.refusesLate() && now - request.arrivedAt + endpoint.calm.mean() > permits.rules.deadline()) {
            refuse(request);
        }
    }

    private void refuseLate() {
        for (int i = 0; i < table.all().size(); i++) {
            for (Request late; (late = table.all().get(i).late.oldest()) != null; ) {
                refuse(late);
            }
        }
    }

    private void refuse(Request request) {
        refused++;
        keepOut(request);
    }

    private void keepOut(Request request) {
        request.endpoint.refused++;
        left.incrementAndGet();
        held.decrementAndGet();
        request.leaveFor(State.REFUSED);
    }

    private void start(Request request, long now) {
        Endpoint endpoint = request.endpoint;
        request.startedAt = now;
        request.concurrency = endpoint.running.size() + 1;
        endpoint.limit.starts(request, capacity.size());
        if (request.list != null) {
            held.decrementAndGet();
        }
        endpoint.starts(request);
        request.leaveFor(State.RUNNING);
        endpoint.running.add(request);
        permits.running++;
    }

    /** The endpoints that the application has answered, those whose first requests are slow, and those whose limit is fixed. */
    public synchronized List<EndpointState> states(long now, boolean onlySlow) {
        List<EndpointState> states = new ArrayList<>();
        for (Endpoint each : table.all()) {
            if (each.isSlow() || (!onlySlow && (each.completed > 0 || each.fixedLimit > 0))) {
                states.add(stateOf(each, now));
            }
        }
        return states;
    }

    public synchronized List<Request> running() {
        List<Request> running = new ArrayList<>(permits.running);
        for (Endpoint each : table.all()) {
            for (Request request = each.running.oldest(); request != null; request = request.newer) {
                running.add(request);
            }
        }
        return running;
    }

    public synchronized EndpointState stateOf(Endpoint endpoint, long now) {
        return endpoint.state(now, permits.limitOf(endpoint));
    }
}
