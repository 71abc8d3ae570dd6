package io.safca.endpoint;

import io.safca.limit.Baseline;
import io.safca.limit.ConcurrencyLimit;
import io.safca.protocol.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * How many requests of a slow endpoint may run at once.
 *
 * <pre>
 *   useful = concurrency * calm run time / recent run time
 *   limit  = max(1.25 * useful + 1, size)
 * </pre>
 *
 * {@code useful} is how many threads would do the same work at the calm speed. It grows with the limit for as long as the dependency
 * keeps up, and stays at the dependency's capacity after that, however many wait there. A dependency that is slow for every caller
 * alike shows no such sign, so a {@link ConcurrencyLimit} may raise the second term, by comparing with the run time at the size. A deadline may lower it, to what lets a request
 * end in time.
 */
final class EndpointLimit {
    private static final double HEADROOM = 1.25;

    /** Shares of the deadline: the limit is cut above the first, aims at the second, and grows below it. */
    private static final double TOO_LONG = 0.9;

    /** Under half, so that a request which loses its turn once still ends in time. */
    private static final double AIM = 0.45;

    /** Requests that take turns at the processors slow every other endpoint too. So for this long, a deadline allows few beyond the useful ones. */
    private static final long CPU_MEMORY = 2 * Nanos.SECOND;

    /** A request shows the run time at the size if it started with this share of that in use. */
    private static final double IN_USE = 0.9;

    /** How often a stalled endpoint lets one more request in. */
    private static final long PROBE_EVERY = 500 * Nanos.MILLI;

    private static final int FEW_PROBES = 4;

    /** If more requests than this are overtaken, they are not stuck, but wait in a line that others barge into. */
    private static final double MOST_STUCK = 0.25;

    private static final double SMOOTHING = 1 / 32.0;

    private final CalmRunTime calm;
    private final RecentRunTime recent;

    /** Null unless the endpoint is slow. */
    private @Nullable ConcurrencyLimit beyondSize;

    /** When it last had more requests than it could run, with no CPU to spare. */
    long cpuScarceAt = -Nanos.NEVER;

    private int proven;
    private int withinDeadline = Integer.MAX_VALUE;

    /** When the latest request started that has ended at a calm speed, and when the last one ended in time. */
    private long overtakenBefore;

    private double overtakenShare;
    private long timelyEndAt;
    private long startedAt;
    private boolean probeDue;
    private int probesSinceCalm;

    /** The dependency may be refusing callers beyond the size, which the bare server never sent it. */
    private boolean probeFailed;

    EndpointLimit(CalmRunTime calm, RecentRunTime recent) {
        this.recent = recent;
        this.calm = calm;
    }

    int value(int size) {
        return Math.max(proven, Math.min(withinDeadline, beyondSize == null ? size : beyondSize.value(size)));
    }

    /** What the endpoint's own run times justify, whatever other endpoints do. */
    int proven() {
        return proven;
    }

    /** Whether one request may pass the limit. */
    boolean isProbeDue() {
        return probeDue;
    }

    /** The endpoint has turned slow, or has recovered. What it proved before would add up, for endpoints that hang on one dependency. */
    void reset(boolean slow) {
        beyondSize = slow ? new ConcurrencyLimit(Baseline.ofSlowEndpoint(), ConcurrencyLimit.Pace.CAUTIOUS) : null;
        proven = 0;
        probeFailed = false;
        withinDeadline = Integer.MAX_VALUE;
        probeDue = false;
    }

    void starts(Request request, int size) {
        try {
            request.slowdownSample =
                    beyondSize == null ? null : beyondSize.started(request.startedAt, request.concurrency, size);
        } catch (OutOfMemoryError e) {
            // The request must start all the same, or its place would be lost.
        }
        startedAt = request.startedAt;
        request.probe = probeDue;
        probeDue = false;
    }

    /** {@code deadline} is 0 where none applies. */
    void ended(Request request, long now, boolean failed, int size, long deadline) {
        long ran = now - request.startedAt;
        boolean inTime = deadline == 0 || ran <= deadline;
        boolean overtaken = request.startedAt < overtakenBefore && ran > calm.outlier();
        overtakenShare += SMOOTHING * ((overtaken ? 1 : 0) - overtakenShare);
        boolean stuck = overtaken && overtakenShare <= MOST_STUCK;
        timelyEndAt = inTime ? now : timelyEndAt;
        if (request.slowdownSample != null) {
            request.slowdownSample.ended(ran, !failed && inTime);
        }
        if (beyondSize != null && request.concurrency >= IN_USE * size) {
            beyondSize.ended(ran, !failed && inTime, request.concurrency, request.concurrency > size, 1);
        }
        if (failed) {
            probeFailed |= request.probe;
            proven = 0;
            return;
        }
        if (!stuck && !calm.isHit(ran)) {
            follow(request, ran, size, deadline);
        }
        if (ran <= 2 * calm.high() && request.concurrency > value(size)) {
            probeDue = true; // A probe that has succeeded passes its place on.
        }
    }

    private void follow(Request request, long ran, int size, long deadline) {
        recent.add(deadline == 0 ? ran : Math.min(ran, 2 * deadline), request.concurrency, withinDeadline < size);
        proven = (int) (HEADROOM * request.concurrency / recent.slowdown()) + 1;
        if (ran <= 2 * calm.high()) {
            overtakenBefore = Math.max(overtakenBefore, request.startedAt);
            probesSinceCalm = 0;
        }
        if (deadline > 0 && request.startedAt + ran - cpuScarceAt < CPU_MEMORY) {
            withinDeadline = Math.min(3 * proven, request.concurrency + 1);
        } else {
            fitDeadline(deadline);
        }
    }

    private void fitDeadline(long deadline) {
        long expected = recent.expected();
        int fitting = recent.concurrencyFor(AIM * deadline);
        if (deadline == 0) {
            withinDeadline = Integer.MAX_VALUE;
        } else if (expected > TOO_LONG * deadline) {
            withinDeadline = Math.min(withinDeadline, fitting);
        } else if (expected < AIM * deadline && withinDeadline < fitting) {
            withinDeadline++; // A few quick requests may only have barged.
        }
    }

    /**
     * For what no ending request shows. A stalled endpoint lets a few more requests in, since the running ones may be calling it, or be
     * stuck where a new one would not be.
     *
     * @param slowRunning of all slow endpoints, with the probes that are due
     * @param wouldGetThread whether the bare pool would soon have a thread for it, though it ends nothing
     */
    void review(
            long now,
            int running,
            int slowRunning,
            boolean wouldGetThread,
            long medianAge,
            boolean turnsAway,
            int size,
            long deadline) {
        if (beyondSize != null) {
            beyondSize.review(now, size, turnsAway);
        }
        boolean crowded = 2 * slowRunning > size;
        if (crowded && deadline > 0 && medianAge > deadline && now - timelyEndAt > deadline) {
            recent.isAtLeast(deadline);
            withinDeadline = 1;
            proven = 0;
        }
        boolean stalled = turnsAway && now - startedAt > Math.max(PROBE_EVERY, 2 * calm.high());
        boolean few = probeFailed
                ? slowRunning < size
                : wouldGetThread
                        || slowRunning < size + size / 2
                        || (running >= size && probesSinceCalm < Math.min(FEW_PROBES, size / 2));
        if (stalled && few && !probeDue) {
            probesSinceCalm++;
            probeDue = true;
            proven = 0;
        }
    }
}
