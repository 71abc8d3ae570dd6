package io.safca.probe.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.IdlePools;
import io.safca.pool.Pool;
import io.safca.pool.WovenJvm;
import io.safca.probe.host.CpuClock;
import io.safca.protocol.Nanos;
import org.junit.jupiter.api.Test;

class WorkerWatchTest {
    @Test
    void theCpuTimeOfAWorkerThatIsOlderThanTheAgentCountsFromItsFirstReading() {
        Pool pool = new IdlePools(named -> {}).open("orders");
        Thread worker = Thread.currentThread();
        pool.lifecycle().found(worker, worker, new Object(), /* running= */ true, /* housekeeping= */ false);
        WorkerWatch watch = new WorkerWatch(pool);
        try {
            watch.running(pool.workers(), Nanos.SECOND, false, false);

            assertThat(CpuClock.of(worker)).isPositive();
            assertThat(watch.cpu(Nanos.SECOND).workerNanos()).isZero();
            WovenJvm.await()
                    .until(() -> watch.cpu(Nanos.now() + 2 * Nanos.SECOND).workerNanos() > 0);
        } finally {
            pool.lifecycle().gone(worker);
        }
    }
}
