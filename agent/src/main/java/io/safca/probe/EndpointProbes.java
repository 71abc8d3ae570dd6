package io.safca.probe;

import io.safca.endpoint.Admission;
import io.safca.endpoint.Endpoint;
import io.safca.endpoint.EndpointState;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps a probe for each of one pool's endpoints. Only the loop changes it. */
public final class EndpointProbes {
    private static final long UPDATE_EVERY = 90 * Nanos.MILLI;

    private final Pool pool;
    private Map<Endpoint, EndpointProbe> byEndpoint = Map.of();
    private volatile List<EndpointProbe> all = List.of();
    private long updatedAt = -UPDATE_EVERY;

    EndpointProbes(Pool pool) {
        this.pool = pool;
    }

    /** By their ids. */
    public List<EndpointProbe> all() {
        return all;
    }

    /** Returns whether an endpoint has come or gone. */
    public boolean update(long now) {
        Admission admission = pool.requests().admission();
        if (admission == null || now - updatedAt < UPDATE_EVERY) {
            return false;
        }
        updatedAt = now;
        Map<Endpoint, EndpointProbe> next = new HashMap<>();
        for (EndpointState state : admission.states(now, /* onlySlow= */ false)) {
            EndpointProbe probe = byEndpoint.get(state.endpoint());
            probe = probe != null ? probe : new EndpointProbe(pool.name().toString(), admission, state.endpoint(), now);
            var unused = probe.update(now);
            next.put(state.endpoint(), probe);
        }
        if (next.equals(byEndpoint)) {
            return false;
        }
        all = next.values().stream()
                .sorted(Comparator.comparing(EndpointProbe::id))
                .toList();
        byEndpoint = next;
        return true;
    }
}
