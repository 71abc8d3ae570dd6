package io.safca.benchmarks.incidents.trial;

import java.util.Locale;

/** What the load asks of the service. */
public enum ServiceEndpoint {
    FAST,
    QUERY,
    PARTNER,
    COMPUTE,
    LIVENESS;

    String path() {
        return this == LIVENESS ? "/actuator/health/liveness" : "/" + this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
