package io.safca.benchmarks.incidents.trial;

import static io.safca.protocol.state.Verdict.DOWNSTREAM;
import static io.safca.protocol.state.Verdict.FAULTY;
import static io.safca.protocol.state.Verdict.HEALTHY;
import static io.safca.protocol.state.Verdict.IDLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.benchmarks.incidents.testbed.ServiceReading;
import io.safca.protocol.state.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class VerdictsTest {
    @Test
    void onlyChangesWithinTheIncidentCount() {
        List<ServiceReading> readings = List.of(
                at(0, IDLE),
                at(9, HEALTHY),
                at(10, HEALTHY),
                at(11, FAULTY),
                at(12, FAULTY),
                at(16, DOWNSTREAM),
                at(35, HEALTHY));

        assertThat(Verdicts.of(readings, 10_000, 35_000)).isEqualTo(new Verdicts(FAULTY, 2));
    }

    @Test
    void thereAreNoneWithoutTheAgent() {
        assertThat(Verdicts.of(List.of(at(9, null), at(11, null)), 10_000, 35_000))
                .isNull();
    }

    private static ServiceReading at(long second, @Nullable Verdict verdict) {
        return new ServiceReading(1000 * second, verdict, 0, 0, 0, 0, 0, 0);
    }
}
