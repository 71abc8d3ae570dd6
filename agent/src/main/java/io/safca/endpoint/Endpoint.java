package io.safca.endpoint;

import io.safca.protocol.Nanos;
import io.safca.timing.Timings;
import org.jspecify.annotations.Nullable;

/** One class of request, such as {@code GET /orders/{id}}. The {@link Admission}'s monitor guards all but its public methods. */
public final class Endpoint {
    /** Below this, a request that ends too soon is only noise. */
    private static final long SHORTEST_USUAL_RUN = 2 * Nanos.MILLI;

    private final String name;
    final EndpointTable.@Nullable Node node;
    final String method;

    final RequestList running = new RequestList();

    /** The held requests that can still end in time, and those that cannot. */
    final RequestList timely = new RequestList();

    final RequestList late = new RequestList();

    final CalmRunTime calm = new CalmRunTime();
    final RecentRunTime recent = new RecentRunTime(calm);
    final Slowness slowness = new Slowness(calm, recent);
    final EndpointLimit limit = new EndpointLimit(calm, recent);

    /** Null until the application has shown that it has this route. */
    volatile @Nullable Timings timings;

    long arrived;
    long completed;
    long failed;
    long turnedLate;
    long refused;

    long arrivedAt;
    long endedAt;
    long turnedLateAt = -Nanos.NEVER;

    /** Whether, since it turned slow, it has taken most of a pool that could not grow. */
    boolean fillsPool;

    /** Of its running requests, those that were let past the limit. */
    int probes;

    /** An operator's limit; 0 if the agent decides. */
    int fixedLimit;

    /** The places that requests have left and that the oldest held ones have not had yet, as they would have in a plain queue. */
    private int placesDue;

    Endpoint(String name, EndpointTable.@Nullable Node node, String method) {
        this.name = name;
        this.node = node;
        this.method = method;
    }

    /** It holds only letters, digits, one space and {@code /._-{}}. */
    public String name() {
        return name;
    }

    public boolean isSlow() {
        return slowness.isSlow();
    }

    /** The times of its ended requests, for one reader; null if it has had none. A wait includes the time held. */
    public @Nullable Timings timings() {
        return timings;
    }

    int held() {
        return timely.size() + late.size();
    }

    boolean isIdle() {
        return running.size() + held() == 0;
    }

    /** A request may have started since the caller read the clock. */
    long medianAge(long now) {
        Request median = running.median();
        return median == null ? 0 : Math.max(0, now - median.startedAt);
    }

    /** The deadline as it applies here, or 0. An endpoint that never meets it, such as a download, has none. */
    long deadline(long ofPool) {
        return calm.isKnown() && calm.high() < ofPool ? ofPool : 0;
    }

    EndpointState state(long now, int mostRunning) {
        long age = medianAge(now);
        return new EndpointState(
                this,
                arrived,
                completed,
                failed,
                turnedLate,
                refused,
                running.size(),
                held(),
                mostRunning,
                fixedLimit > 0,
                isSlow(),
                isSlow() && endsNothing(now) && slowness.isOverdue(age),
                (long) calm.mean(),
                age);
    }

    /** Since it turned slow, or for far longer than its latest requests took. */
    boolean endsNothing(long now) {
        return endedAt < slowness.since() || now - endedAt > Math.max(Nanos.SECOND, 2 * recent.longest());
    }

    boolean endedTooSoon(long ran) {
        return calm.atLeast() >= SHORTEST_USUAL_RUN && ran < calm.atLeast() / 4;
    }

    /** Before the request leaves the held ones, if it is among them. */
    void starts(Request request) {
        probes += request.probe ? 1 : 0;
        request.overtook = request.older != null;
        placesDue = request.overtook ? placesDue : Math.max(0, placesDue - 1);
    }

    void ended(Request request) {
        probes -= request.probe ? 1 : 0;
        placesDue = Math.min(timely.size(), placesDue + (request.overtook ? 0 : 1));
    }

    /**
     * Null if none is to go in now. The oldest goes first, unless requests are turning late. Then the newest is the surest to end in time, and
     * late ones get only what the dependency would leave unused. A probe is the newest too, since that may be the call that a running
     * request waits for, but not while a place is due: where requests end slowly, probes would otherwise take every place.
     */
    @Nullable
    Request nextHeld(long now, long deadline) {
        boolean overloaded = now - turnedLateAt < deadline;
        if (limit.isProbeDue() && fixedLimit == 0 && (placesDue == 0 || timely.size() == 0)) {
            return timely.size() > 0 ? timely.newest() : late.newest();
        }
        if (timely.size() > 0) {
            return overloaded ? timely.newest() : timely.oldest();
        }
        boolean inUse = fixedLimit == 0 && isSlow() && running.size() >= Math.max(1, limit.proven());
        return overloaded && inUse ? null : late.oldest();
    }
}
