package io.safca.console.fleet.supervise;

import io.safca.console.fleet.Member;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that one round saw.
 *
 * @param millis when, by a clock that never goes back
 * @param members the names in the membership, of which {@code nodes} could be probed
 * @param application the probe through the balancer, if there is one
 * @param traffic since the round before; null if the log is not known
 */
record Observation(
        long millis,
        Set<String> members,
        List<Node> nodes,
        @Nullable ProbeResult application,
        @Nullable Traffic traffic) {
    /**
     * One node.
     *
     * @param dependent the same as {@code local} if the nodes need no other layer
     * @param pool null if its agent did not say
     * @param suspected by the failure detector
     */
    record Node(
            Member member,
            ProbeResult local,
            ProbeResult dependent,
            @Nullable PoolState pool,
            boolean suspected) {}

    int listed() {
        return members.size();
    }

    /** Real users count for more than the probe, whose way to the balancer is not theirs. */
    boolean breaks(Settings.Sla sla) {
        if (traffic != null && traffic.requests() > 0) {
            return traffic.breaks(sla);
        }
        return application != null && !application.ok();
    }

    /** Whether the balancer itself said how things stand, in its log or in its answer to the probe. */
    boolean heardTheBalancer() {
        return (traffic != null && traffic.requests() > 0) || (application != null && !application.silent());
    }
}
