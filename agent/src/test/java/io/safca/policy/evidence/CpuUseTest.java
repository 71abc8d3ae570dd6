package io.safca.policy.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Counts;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class CpuUseTest {
    private static final long STEP = 100 * Nanos.MILLI;

    @Test
    void workersThatUseAllOfHalfACoreAreBoundByIt() {
        assertThat(fourWorkersUsing(0.49, 0.5).bound()).isTrue();
        assertThat(fourWorkersUsing(0.49, 0.5).feedable()).isLessThan(5);
        assertThat(fourWorkersUsing(0.49, 1).bound()).isFalse();
    }

    @Test
    void workersThatComputeUnderATinyQuotaAreNotQuiet() {
        assertThat(fourWorkersUsing(0.05, 0.05).activeAt()).isEqualTo(STEP);
        assertThat(fourWorkersUsing(0.05, 2).activeAt()).isZero();
    }

    private static CpuUse fourWorkersUsing(double used, double cores) {
        CpuUse cpu = new CpuUse();
        cpu.add(new Sample(
                STEP,
                STEP,
                false,
                Counts.NONE,
                new Sample.Workers(4, 32, 4, 0),
                new Sample.Queue(10, 100, STEP),
                Collections.nCopies(4, new Sample.Running(0, Sample.Blocked.UNKNOWN)),
                List.of(),
                new Sample.Cpu(cores, (long) (used * STEP), used)));
        return cpu;
    }
}
