package io.safca.policy.rescue;

import static io.safca.model.Sample.Blocked.DEADLOCKED;
import static io.safca.model.Sample.Blocked.ON_LOCK;
import static io.safca.model.Sample.Blocked.ON_OWN_TASK;
import static io.safca.model.Sample.Blocked.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Sample;
import io.safca.model.Sample.Blocked;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Counts;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A pool of three, with five tasks queued. */
class DeadlockRescueTest {
    private final DeadlockRescue rescue = new DeadlockRescue();

    private int extra(Blocked... workers) {
        Sample sample = new Sample(
                Nanos.SECOND,
                Nanos.MILLI,
                false,
                Counts.NONE,
                new Sample.Workers(3, 24, 3, workers.length - 3),
                new Sample.Queue(5, 100, 0),
                Stream.of(workers).map(how -> new Sample.Running(1, how)).toList(),
                List.of(),
                Sample.Cpu.UNKNOWN);
        return rescue.decide(sample).plan().extra();
    }

    @Test
    void onlyAWorkerInOrBehindACycleIsReplaced() {
        assertThat(extra(ON_LOCK, ON_LOCK, UNKNOWN)).isZero();
        assertThat(extra(DEADLOCKED, DEADLOCKED, UNKNOWN)).isEqualTo(2);
    }

    @Test
    void waitsForQueuedTasksGetOneThreadAtATimeAndOnlyWhenNoWorkerIsLeft() {
        assertThat(extra(ON_OWN_TASK, ON_OWN_TASK, UNKNOWN)).isZero();
        assertThat(extra(ON_OWN_TASK, ON_OWN_TASK, ON_OWN_TASK)).isEqualTo(1);
        assertThat(extra(ON_OWN_TASK, ON_OWN_TASK, ON_OWN_TASK, UNKNOWN)).isEqualTo(1);
        assertThat(extra(ON_OWN_TASK, ON_OWN_TASK, ON_OWN_TASK, ON_OWN_TASK)).isEqualTo(2);
        assertThat(extra(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN)).isZero();
    }
}
