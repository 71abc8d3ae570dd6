package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.probe.PoolProbe;
import io.safca.protocol.Nanos;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockedQueueTest extends PoolFixture {
    private final AtomicInteger blocked = new AtomicInteger();
    private final Gate gate = new Gate();
    private volatile boolean hung;

    @Test
    void readersGetAnEstimateAndOnlyOneThreadWaitsForTheQueue() {
        TestPool pool = open(new TestPool(StaffingSetup.HSHA, 2, 2, new LinkedBlockingQueue<>() {
                    @Override
                    public int size() {
                        if (hung) {
                            blocked.incrementAndGet();
                            gate.run();
                        }
                        return super.size();
                    }
                }))
                .start();
        pool.execute(pool.hold(2));
        PoolProbe probe = new PoolProbe(pool.pool(), Nanos.SECOND);
        hung = true;
        try {
            assertThat(IntStream.range(0, 20).map(unused -> probe.gauges().queueLength()))
                    .containsOnly(1);
            await().until(() -> blocked.get() > 0);
            assertThat(blocked).hasValue(1);
        } finally {
            hung = false;
            gate.open();
        }
        pool.getQueue().clear();
        await().until(() -> probe.gauges().queueLength() == 0);
    }
}
