package io.safca.console.fleet.supervise.settings;

import io.safca.console.text.Failure;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the supervisor's file says.
 *
 * @param balancer null if it is not to be watched
 * @param commands those that the operator gave
 */
public record SupervisorSettings(
        Sla sla,
        Limits limits,
        Timing timing,
        Probes probes,
        @Nullable Balancer balancer,
        Map<ActionStep, ExternalCommand> commands) {
    /** Throws a {@link Failure} that names the line at fault. */
    public static SupervisorSettings read(Path file) {
        return SettingsFile.read(file);
    }

    /** What users are promised: so large a share of the requests is served within so long. */
    public record Sla(double availability, Duration response) {}

    public record Limits(int min, int max, int restartsAtOnce) {}

    /**
     * The pace of the rules.
     *
     * @param persist how many rounds in a row make a finding more than a blip
     * @param grace how long a new or restarted node may be unwell
     * @param settle the wait after an action or a fault of another layer
     * @param quiet how long all must be well before a node is removed
     * @param drain how long a drained node gets to finish its requests
     */
    public record Timing(
            Duration round, int persist, Duration grace, Duration settle, Duration quiet, Duration drain) {}

    /**
     * What each node is asked.
     *
     * @param dependent null if the nodes need no other layer
     * @param pool the pool that serves those requests
     * @param slow how long a probe waits
     */
    public record Probes(Template local, @Nullable Template dependent, String pool, Duration slow) {}

    public record Balancer(URI url, @Nullable Path log) {}
}
