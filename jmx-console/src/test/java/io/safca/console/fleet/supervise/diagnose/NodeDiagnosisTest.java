package io.safca.console.fleet.supervise.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeDiagnosisTest {
    private final NodeDiagnosis diagnosis = new NodeDiagnosis(1000, 100);

    @ParameterizedTest
    @CsvSource({
        "WELL, doNothing, doNothing",
        "WELL_BUT_SUSPECTED, doNothing, doNothing",
        "CURED_BY_ITS_AGENT, doNothing, doNothing",
        "OVERLOADED, addWorkers, addWorkers",
        "REJECTING, addWorkers, addWorkers",
        "REJECTING_BY_LUCK, addWorkers, addWorkers",
        "REJECTING_WITH_NO_AGENT, addWorkers, addWorkers",
        "NEARLY_SLOW, addWorkers, addWorkers",
        "COMPUTING, addWorkers, addWorkers",
        "AGED, addWorkers, addWorkers",
        "WAITING_FOR_THE_DATABASE, otherLayerProblem, otherLayerProblem",
        "FILLED_BY_THE_DATABASE, otherLayerProblem, otherLayerProblem",
        "FAILING_FOR_THE_DATABASE, otherLayerProblem, otherLayerProblem",
        "THRASHING_THE_DATABASE, otherLayerProblem, otherLayerProblem",
        "STUCK, restart, otherLayerProblem",
        "DEADLOCKED, restart, restart",
        "CRASHED, restart, restart",
        "PAUSED, restart, addWorkers",
        "FAILING, restart, restart",
        "DEAD, restart, restart"
    })
    void suggests(NodeEvidence seen, String besideAWellNode, String withNoWellNode) {
        assertThat(diagnosis.of(seen.of("a"), true, false, false).condition().suggestion)
                .isEqualTo(besideAWellNode);
        assertThat(diagnosis.of(seen.of("a"), false, false, false).condition().suggestion)
                .isEqualTo(withNoWellNode);
    }

    @Test
    void aNodeStaysHeldUpUntilItsAgentSaysOtherwise() {
        assertThat(diagnosis
                        .of(NodeEvidence.REJECTING_WITH_NO_AGENT.of("a"), false, true, false)
                        .condition())
                .isEqualTo(NodeCondition.HELD_UP);
        assertThat(diagnosis
                        .of(NodeEvidence.REJECTING.of("a"), false, true, false)
                        .condition())
                .isEqualTo(NodeCondition.BUSY);
    }

    @Test
    void withNoUsualRunTimeTasksDragWhenNoProbeWouldWaitForOne() {
        var unseasoned = new NodeDiagnosis(1000, Double.NaN);

        assertThat(unseasoned
                        .of(NodeEvidence.FILLED_BY_THE_DATABASE.of("a"), false, false, false)
                        .condition())
                .isEqualTo(NodeCondition.HELD_UP);
        assertThat(unseasoned
                        .of(NodeEvidence.REJECTING.of("a"), false, false, false)
                        .condition())
                .isEqualTo(NodeCondition.BUSY);
    }
}
