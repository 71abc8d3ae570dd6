package io.safca.console.fleet.supervise.observe;

import io.safca.console.fleet.Member;
import io.safca.console.fleet.supervise.settings.SupervisorSettings;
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
public record Observation(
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
    public record Node(
            Member member,
            ProbeResult local,
            ProbeResult dependent,
            @Nullable PoolLoad pool,
            boolean suspected) {}

    public int listed() {
        return members.size();
    }

    /** Real users count for more than the probe, whose way to the balancer is not theirs. */
    public boolean breaks(SupervisorSettings.Sla sla) {
        if (traffic != null && traffic.requests() > 0) {
            return traffic.breaks(sla);
        }
        return application != null && !application.ok();
    }

    /** Whether the balancer itself said how things stand, in its log or in its answer to the probe. */
    public boolean heardTheBalancer() {
        return (traffic != null && traffic.requests() > 0) || (application != null && !application.silent());
    }
}
