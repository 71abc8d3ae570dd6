package io.safca.console.fleet.supervise.observe;

import io.safca.console.fleet.supervise.settings.SupervisorSettings;

/**
 * Users' requests, as the balancer logged them.
 *
 * @param served those with no error, within the SLA's response time
 * @param millis the sum of the response times
 * @param probes the supervisor's own, which the other figures leave out
 */
public record Traffic(long requests, long served, double millis, long probes) {
    public static final Traffic NONE = new Traffic(0, 0, 0, 0);

    public Traffic plus(Traffic other) {
        return new Traffic(
                requests + other.requests, served + other.served, millis + other.millis, probes + other.probes);
    }

    /** NaN with no request. */
    public double availability() {
        return (double) served / requests;
    }

    public double meanMillis() {
        return millis / requests;
    }

    boolean breaks(SupervisorSettings.Sla sla) {
        return availability() < sla.availability();
    }
}
