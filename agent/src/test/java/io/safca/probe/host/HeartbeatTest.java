package io.safca.probe.host;

import static io.safca.protocol.Nanos.MILLI;
import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.IdlePools;
import io.safca.probe.JvmProbe;
import io.safca.probe.PoolProbe;
import io.safca.protocol.Nanos;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
    private final JvmProbe jvm = new JvmProbe();
    private final Heartbeat heartbeat = jvm.heartbeat();

    @Test
    void aWaitThatEndsOnTimeIsNoPause() {
        heartbeat.roundEnded(SECOND, 2 * SECOND);

        assertThat(heartbeat.beat(2 * SECOND + MILLI)).isFalse();
        assertThat(heartbeat.pausedAt()).isZero();
    }

    @Test
    void aPauseIsNoticedInAWaitBetweenStepsAndAtTheEndOfARound() {
        heartbeat.roundEnded(SECOND, 1100 * MILLI);
        heartbeat.beat(1200 * MILLI);
        assertThat(heartbeat.pausedAt()).isEqualTo(1200 * MILLI);

        heartbeat.beat(1201 * MILLI);
        heartbeat.beat(1250 * MILLI);
        assertThat(heartbeat.pausedAt()).isEqualTo(1250 * MILLI);

        heartbeat.roundEnded(1300 * MILLI, 1400 * MILLI);
        assertThat(heartbeat.pausedAt()).isEqualTo(1300 * MILLI);
    }

    @Test
    void aPauseInAPoolsOwnTurnMakesThatVerySampleLate() {
        PoolProbe probe = new PoolProbe(new IdlePools(pool -> {}).open("orders"), SECOND);
        jvm.add(probe);
        assertThat(probe.sample(8, false).late()).isFalse();

        heartbeat.beat(Nanos.now() - SECOND);
        assertThat(probe.sample(8, false).late()).isTrue();
    }

    @Test
    void onlyAFinishedRoundEndsAStall() {
        assertThat(stalledAt(100)).as("before the loop has started").isZero();
        heartbeat.roundEnded(SECOND, 10 * SECOND);
        assertThat(stalledAt(14)).isZero();
        assertThat(stalledAt(16)).isEqualTo(6 * SECOND);
        assertThat(heartbeat.stalledFor(16 * SECOND)).as("to the loop itself").isZero();

        heartbeat.beat(17 * SECOND);
        assertThat(stalledAt(17)).isEqualTo(7 * SECOND);
        heartbeat.roundEnded(17 * SECOND, 18 * SECOND);
        assertThat(stalledAt(17)).isZero();
    }

    private long stalledAt(int second) {
        return CompletableFuture.supplyAsync(
                        () -> heartbeat.stalledFor(second * SECOND), read -> new Thread(read).start())
                .join();
    }
}
