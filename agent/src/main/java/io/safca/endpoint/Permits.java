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
        if (!isLimited(endpoint)) {
            return endpoint.fixedLimit == 0 || own < endpoint.fixedLimit;
        }
        if (endpoint.fillsPool && running + 1 >= capacity.mostRunning() && capacity.canDrainQueue()) {
            return endpoint.limit.isProbeDue(); // The last thread finds the other endpoints' requests in the queue.
        }
        return endpoint.limit.isProbeDue()
                || own < endpoint.limit.proven()
                || (own < endpoint.limit.value(capacity.size()) && slowOnesHaveRoom(own));
    }

    /** One that has less than an equal share need not wait for another's requests, which may never end. */
    private boolean slowOnesHaveRoom(int own) {
        int size = capacity.size();
        int room = size;
        int sharing = 0;
        for (int i = 0; i < endpoints.size(); i++) {
            Endpoint each = endpoints.get(i);
            if (isLimited(each) && !each.isIdle()) {
                room += Math.max(0, each.limit.value(size) - size) - each.running.size();
                sharing++;
            }
        }
        return room > 0 || own < size / Math.max(1, sharing);
    }

    /** With the probes that are due. */
    int slowRunning() {
        int sum = 0;
        for (int i = 0; i < endpoints.size(); i++) {
            Endpoint each = endpoints.get(i);
            sum += isLimited(each) ? each.running.size() + (each.limit.isProbeDue() ? 1 : 0) : 0;
        }
        return sum;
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

    int limitOf(Endpoint endpoint) {
        if (endpoint.fixedLimit > 0) {
            return endpoint.fixedLimit;
        }
        return isLimited(endpoint)
                ? Math.min(capacity.mostRunning(), endpoint.limit.value(capacity.size()))
                : EndpointState.NO_LIMIT;
    }
}
