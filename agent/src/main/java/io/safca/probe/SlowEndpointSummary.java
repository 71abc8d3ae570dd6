package io.safca.probe;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;

import io.safca.endpoint.Admission;
import io.safca.endpoint.EndpointState;
import io.safca.model.Sample;
import io.safca.pool.Pool;

/** Sums up a pool's slow endpoints for its sample. */
public final class SlowEndpointSummary {
    private SlowEndpointSummary() {}

    static Sample.SlowEndpoints of(Pool pool, long now) {
        Admission admission = pool.requests().admission();
        if (admission == null) {
            return Sample.SlowEndpoints.NONE;
        }
        EndpointState worst = null;
        int running = 0;
        for (EndpointState each : admission.states(now, /* onlySlow= */ true)) {
            running += each.running();
            worst = worst == null || each.running() + each.held() > worst.running() + worst.held() ? each : worst;
        }
        return new Sample.SlowEndpoints(
                running, admission.held(), worst != null && worst.stalled(), worst == null ? "" : describe(worst));
    }

    public static String describe(EndpointState endpoint) {
        return endpoint.name() + (endpoint.stalled() ? " has stalled" : " is slow") + ", with "
                + count(endpoint.running(), "request")
                + " running for about " + duration(endpoint.medianAge())
                + (endpoint.calmRun() == 0 ? "" : " where " + duration(endpoint.calmRun()) + " is usual")
                + (endpoint.held() == 0 ? "" : ", and " + endpoint.held() + " held");
    }
}
