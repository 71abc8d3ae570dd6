package io.safca.benchmarks.incidents;

import static io.safca.benchmarks.incidents.trial.ServiceContender.AGENT;
import static io.safca.benchmarks.incidents.trial.ServiceContender.BARE;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.benchmarks.incidents.trial.Conditions;
import io.safca.benchmarks.incidents.trial.IncidentResult;
import io.safca.benchmarks.incidents.trial.IncidentRow;
import io.safca.benchmarks.incidents.trial.IncidentTrial;
import io.safca.benchmarks.incidents.trial.ServiceContender;
import io.safca.benchmarks.incidents.trial.ServiceEndpoint;
import io.safca.benchmarks.incidents.trial.Stage;
import io.safca.benchmarks.incidents.trial.Tally;
import io.safca.benchmarks.jvm.Platform;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PooledRunsTest {
    private static final Conditions CONDITIONS =
            new Conditions(new Platform(25, "25", "a machine", 2), "15", 256, 3, 6, 25, 15);

    @Test
    void seedsArePooledAndTheSickEndpointIsNotAmongTheHealthy() {
        List<PooledRuns> pooled = PooledRuns.of(List.of(run(AGENT, 2, 100), run(BARE, 1, 10), run(AGENT, 1, 50)));

        assertThat(pooled).map(PooledRuns::seeds).containsExactly("1", "1, 2");
        assertThat(pooled).map(PooledRuns::healthyInTime).containsExactly("10.0%", "75.0%");
        assertThat(pooled).map(each -> each.inTime(Stage.INCIDENT)).containsExactly("5.0%", "37.5%");
    }

    private static IncidentResult run(ServiceContender contender, long seed, int fastInTime) {
        Map<ServiceEndpoint, Tally> during = Map.of(
                ServiceEndpoint.FAST, new Tally(100, fastInTime, 0, 0), ServiceEndpoint.QUERY, new Tally(100, 0, 0, 0));
        var trial = new IncidentTrial(CONDITIONS, IncidentRow.LOCKED_TABLE, contender, seed);
        return new IncidentResult(trial, "", Map.of(Stage.INCIDENT, during), 0, 0, true, null, List.of());
    }
}
