package io.safca.endpoint;

/**
 * An endpoint at one moment. The counts are since its first request.
 *
 * @param failed the completed requests that were answered with a status that {@link Admission#isFailure} counts
 * @param late the requests that could no longer end within the deadline, whether they were served or refused
 * @param limit how many may run at once; {@link #NO_LIMIT} if the agent does not limit it
 * @param fixed whether an operator has set that limit
 * @param stalled whether it is slow, none of its requests has ended since it turned so, and most are overdue
 * @param calmRun how long a request usually runs; 0 if that is not known yet
 * @param medianAge how long its running requests have run
 */
public record EndpointState(
        Endpoint endpoint,
        long arrived,
        long completed,
        long failed,
        long late,
        long refused,
        int running,
        int held,
        int limit,
        boolean fixed,
        boolean slow,
        boolean stalled,
        long calmRun,
        long medianAge) {
    public static final int NO_LIMIT = Integer.MAX_VALUE;

    public String name() {
        return endpoint.name();
    }
}
