package io.safca.console.fleet.supervise;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.console.fleet.supervise.observe.Observation;
import io.safca.console.fleet.supervise.plan.RoundDecision;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SupervisorLogTest {
    @Test
    void aPeerLogsOnlyTheRoundsThatDiffer() {
        List<String> held = new ArrayList<>();
        SupervisorLog log = SupervisorLog.ofChanges(
                (json, lines) -> held.add(json.get("held").getAsString()));
        Observation seen = new Observation(0, Set.of(), List.of(), null, null);

        for (String why : List.of("a", "a", "b", "b", "a")) {
            log.round(seen, new RoundDecision(List.of(), List.of(), List.of(why), 0, ""));
        }

        assertThat(held).containsExactly("a", "b", "a");
    }
}
