package io.safca.policy.queue;

import static io.safca.protocol.settings.Threshold.QUEUE_FULL;
import static io.safca.protocol.settings.Threshold.QUEUE_LOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.policy.SampleSequence;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Thresholds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueuePolicyTest {
    @Test
    void itArmsTheRouterAndDecidesNothingAtTheTick() {
        var pool = new SampleSequence(new QueuePolicy(Thresholds.DEFAULT));

        Decision empty = pool.queue(0, 25).after(1);
        Decision full = pool.arrive(200).queue(25, 25).after(1);

        assertThat(empty.plan().atRest()).isEqualTo(Architecture.HSHA);
        assertThat(empty.plan().architecture()).isEqualTo(Architecture.DTC);
        assertThat(empty.plan().extra()).isEqualTo(Plan.UNLIMITED);
        assertThat(empty.reason()).isNull();
        assertThat(full).isEqualTo(empty);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            # case                     | capacity   | set full | set low | full       | low
            10 of 25, as in the thesis | 25         | 0        | 0       | 2147483647 | 10
            unbounded                  | 2147483647 | 0        | 0       | 25         | 10
            one slot                   | 1          | 0        | 0       | 2147483647 | 1
            hand-off                   | 0          | 0        | 0       | 2147483647 | 1
            low follows full           | 2147483647 | 100      | 0       | 100        | 40
            both set                   | 50         | 30       | 5       | 30         | 5
            full above the capacity    | 25         | 100      | 0       | 100        | 10
            low above the default full | 2147483647 | 0        | 100     | 25         | 25
            """)
    void thresholdsFitTheQueue(String name, int capacity, int setFull, int setLow, int full, int low) {
        var policy =
                new QueuePolicy(Thresholds.DEFAULT.with(QUEUE_FULL, setFull).with(QUEUE_LOW, setLow));

        Plan plan = new SampleSequence(policy).queue(0, capacity).after(1).plan();

        assertThat(plan.trigger()).isEqualTo(new Plan.Trigger.QueueFull(full, low));
    }
}
