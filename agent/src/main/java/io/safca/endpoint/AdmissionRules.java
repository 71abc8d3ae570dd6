package io.safca.endpoint;

import java.util.Map;

/**
 * What a pool's settings ask of its {@link Admission}.
 *
 * @param limitsSlowEndpoints whether a slow endpoint gets a limit even if no deadline applies to it
 * @param deadline how long callers wait for an answer; 0 if that is not known
 * @param fixedLimits an operator's, by an endpoint's name
 */
public record AdmissionRules(
        boolean limitsSlowEndpoints, long deadline, boolean refusesLate, Map<String, Integer> fixedLimits) {
    /** Requests are only measured. */
    public static final AdmissionRules NONE = new AdmissionRules(false, 0, false, Map.of());

    /** Whether the agent may choose a limit for any endpoint. */
    public boolean choosesLimits() {
        return limitsSlowEndpoints || deadline > 0;
    }

    boolean holdsNothing() {
        return !choosesLimits() && fixedLimits.isEmpty();
    }
}
