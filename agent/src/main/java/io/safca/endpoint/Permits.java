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
        Integer fixed = rules.fixedLimits().get(endpoint.name());
        if (own == 0 || !poolHasRoom()) {
            return poolHasRoom();
        }
        if (fixed != null || !isLimited(endpoint)) {
            return fixed == null || own < fixed;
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
            if (each.isSlow() && !each.isIdle()) {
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
            sum += each.isSlow() ? each.running.size() + (each.limit.isProbeDue() ? 1 : 0) : 0;
        }
        return sum;
    }

    private boolean isLimited(Endpoint endpoint) {
        return endpoint.isSlow() && rules.limitsSlowEndpoints();
    }

    int limitOf(Endpoint endpoint) {
        Integer fixed = rules.fixedLimits().get(endpoint.name());
        if (fixed != null) {
            return fixed;
        }
        if (!rules.limitsSlowEndpoints()) {
            return EndpointState.NO_LIMIT;
        }
        return Math.min(
                capacity.mostRunning(),
                isLimited(endpoint) ? endpoint.limit.value(capacity.size()) : EndpointState.NO_LIMIT);
    }
}
