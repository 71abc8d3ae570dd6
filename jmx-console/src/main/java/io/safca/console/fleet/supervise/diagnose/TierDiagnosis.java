package io.safca.console.fleet.supervise.diagnose;

/**
 * What one round's evidence says of the tier as a whole.
 *
 * @param blind whether the probes may be wrong about all of it
 * @param otherLayer whether another layer is at fault, or was until lately
 */
public record TierDiagnosis(long millis, VoteCount votes, boolean slaBroken, boolean blind, boolean otherLayer) {
    /** Whether the nodes' trouble is real, and their own. */
    public boolean blamesTheNodes() {
        return !blind && !otherLayer;
    }
}
