package io.safca.endpoint;

import java.util.List;

/**
 * Says whether one more request of an endpoint may run. Limits do not add up: all requests together stay within the pool's {@link
 * Capacity}, and the slow endpoints share one size, since they may well wait for the same dependency. The {@link Admission}'s monitor
 * guards it.
 */
final class Permits {
    private final Capacity capacity;
    private final List<Endpoint> endpoints;
    volatile AdmissionRules rules = AdmissionRules.NONE;
    int running;

    /** When the latest of the slow endpoints turned so; 0 if none is. */
    long slowSince;

    Permits(Capacity capacity, List<Endpoint> endpoints) {
        this.capacity = capacity;
        this.endpoints = endpoints;
    }

    boolean poolHasRoom() {
        return running < capacity.mostRunning();
    }

    boolean hasRoom(Endpoint endpoint) {
        int own = endpoint.running.size();
        if (own == 0 || !poolHasRoom()) {
            return poolHasRoom();
        }
        if (isSuspect(endpoint)) {
            return slowOnesHaveRoom(endpoint, /* withSuspects= */ true);
        }
        if (!isLimited(endpoint)) {
            return endpoint.fixedLimit == 0 || own < endpoint.fixedLimit;
        }
        if (endpoint.fillsPool && running + 1 >= capacity.mostRunning() && capacity.canDrainQueue()) {
            return endpoint.limit.isProbeDue(); // The last thread finds the other endpoints' requests in the queue.
        }
        return endpoint.limit.isProbeDue()
                || own < endpoint.limit.proven()
                || (own < endpoint.limit.value(capacity.size())
                        && slowOnesHaveRoom(endpoint, /* withSuspects= */ false));
    }

    /**
     * One that has less than an equal share need not wait for another's requests, which may never end. Until it has shown that its own do,
     * that takes them only a third past the size, or the shares of endpoints that hang one after another would add up.
     */
    private boolean slowOnesHaveRoom(Endpoint endpoint, boolean withSuspects) {
        int size = capacity.size();
        int room = size;
        int sharing = 0;
        for (int i = 0; i < endpoints.size(); i++) {
            Endpoint each = endpoints.get(i);
            if ((isLimited(each) || (withSuspects && isSuspect(each))) && !each.isIdle()) {
                room += (isLimited(each) ? Math.max(0, each.limit.value(size) - size) : 0) - each.running.size();
                sharing++;
            }
        }
        boolean ends = endpoint.isSlow() && endpoint.endedAt >= endpoint.slowness.since();
        return room > 0 || (endpoint.running.size() < size / Math.max(1, sharing) && (ends || -3 * room <= size));
    }

    /** With the probes that are due. */
    int slowRunning() {
        int sum = 0;
        for (int i = 0; i < endpoints.size(); i++) {
            Endpoint each = endpoints.get(i);
            sum += isLimited(each) ? runningOrDue(each) : 0;
        }
        return sum;
    }

    /** Whether it ends nothing, and all such endpoints, with the others' probes, would leave the bare pool a thread that comes free. */
    boolean wouldGetThread(Endpoint endpoint, long now) {
        if (!endpoint.endsNothing(now)) {
            return false;
        }
        int taken = 0;
        for (int i = 0; i < endpoints.size(); i++) {
            Endpoint each = endpoints.get(i);
            taken += isLimited(each) && each.endsNothing(now) ? runningOrDue(each) : each.probes;
        }
        return taken < capacity.size();
    }

    private static int runningOrDue(Endpoint endpoint) {
        return endpoint.running.size() + (endpoint.limit.isProbeDue() ? 1 : 0);
    }

    /**
     * Whether the agent's own limit is in force. A deadline alone is no reason to limit requests that can never be late, such as endless
     * streams, which would then be held for ever.
     */
    private boolean isLimited(Endpoint endpoint) {
        return endpoint.isSlow()
                && endpoint.fixedLimit == 0
                && (rules.limitsSlowEndpoints() || endpoint.deadline(rules.deadline()) > 0);
    }

    /**
     * An endpoint that has ended nothing since another turned slow may hang on the same dependency, and only be slower to show it. It shares
     * their size, or it would take their replacements.
     */
    private boolean isSuspect(Endpoint endpoint) {
        return rules.limitsSlowEndpoints()
                && !endpoint.isSlow()
                && endpoint.fixedLimit == 0
                && endpoint.endedAt < slowSince;
    }

    int limitOf(Endpoint endpoint) {
        if (endpoint.fixedLimit > 0) {
            return endpoint.fixedLimit;
        }
        return isLimited(endpoint)
                ? Math.min(capacity.mostRunning(), endpoint.limit.value(capacity.size()))
                : EndpointState.NO_LIMIT;
    }
}
