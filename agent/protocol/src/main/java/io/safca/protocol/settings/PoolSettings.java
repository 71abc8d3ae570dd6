package io.safca.protocol.settings;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the options, the file, operators and rules have chosen for one pool.
 *
 * @param endpointLimits the limits that an operator has fixed, by an endpoint's name
 * @param included whether someone named the pool, which lets the agent manage an ordinary or a guarded one
 */
public record PoolSettings(
        Mode mode,
        PolicyName policy,
        Ceiling ceiling,
        Size size,
        Thresholds thresholds,
        Deadline deadline,
        Map<String, Integer> endpointLimits,
        @Nullable Pin pin,
        boolean included) {

    public static final PoolSettings DEFAULT = new PoolSettings(
            Mode.MANAGE,
            PolicyName.AUTO,
            Ceiling.DEFAULT,
            Size.OWN,
            Thresholds.DEFAULT,
            Deadline.NONE,
            Map.of(),
            null,
            false);

    public PoolSettings withMode(Mode mode) {
        return new PoolSettings(mode, policy, ceiling, size, thresholds, deadline, endpointLimits, pin, included);
    }

    public PoolSettings withPolicy(PolicyName policy) {
        return new PoolSettings(mode, policy, ceiling, size, thresholds, deadline, endpointLimits, pin, included);
    }

    public PoolSettings withCeiling(Ceiling ceiling) {
        return new PoolSettings(mode, policy, ceiling, size, thresholds, deadline, endpointLimits, pin, included);
    }

    public PoolSettings withSize(Size size) {
        return new PoolSettings(mode, policy, ceiling, size, thresholds, deadline, endpointLimits, pin, included);
    }

    public PoolSettings withThresholds(Thresholds thresholds) {
        return new PoolSettings(mode, policy, ceiling, size, thresholds, deadline, endpointLimits, pin, included);
    }

    public PoolSettings withDeadline(Deadline deadline) {
        return new PoolSettings(mode, policy, ceiling, size, thresholds, deadline, endpointLimits, pin, included);
    }

    public PoolSettings withEndpointLimits(Map<String, Integer> endpointLimits) {
        return new PoolSettings(mode, policy, ceiling, size, thresholds, deadline, endpointLimits, pin, included);
    }

    public PoolSettings withPin(@Nullable Pin pin) {
        return new PoolSettings(mode, policy, ceiling, size, thresholds, deadline, endpointLimits, pin, included);
    }

    public PoolSettings include() {
        return new PoolSettings(mode, policy, ceiling, size, thresholds, deadline, endpointLimits, pin, true);
    }
}
