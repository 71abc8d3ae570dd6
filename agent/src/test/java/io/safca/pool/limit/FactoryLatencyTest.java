package io.safca.pool.limit;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.Nanos;
import org.junit.jupiter.api.Test;

class FactoryLatencyTest {
    private final FactoryLatency latency = new FactoryLatency();

    @Test
    void onePauseAcrossTwoCallsIsNoSlowFactory() throws InterruptedException {
        long calledAt = Nanos.now();
        Thread.sleep(20);
        latency.returned(calledAt);
        latency.returned(calledAt);
        assertThat(latency.isSlow()).isFalse();

        calledAt = Nanos.now();
        Thread.sleep(20);
        latency.returned(calledAt);
        assertThat(latency.isSlow()).isTrue();
    }
}
