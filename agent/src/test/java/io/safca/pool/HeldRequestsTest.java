package io.safca.pool;

import static io.safca.pool.TestPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.endpoint.AdmissionRules;
import io.safca.endpoint.Request;
import io.safca.model.Plan;
import io.safca.protocol.Nanos;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A pool with one place in its queue, whose tasks pass a server's hook. One request may run at a time. */
class HeldRequestsTest extends PoolFixture {
    private TestPool pool;
    private Gate application;

    @BeforeEach
    void startOneRequest() {
        pool = open(new TestPool(StaffingSetup.ELASTIC, SIZE, SIZE, new ArrayBlockingQueue<>(1)))
                .start();
        application = pool.gate();
        follow(0);
        pool.execute(this::request);
        application.awaitEntered(1);
    }

    private void follow(long deadline) {
        pool.pool().requests().follow(new AdmissionRules(true, deadline, false, Map.of("GET /", 1)), Plan.UNLIMITED);
    }

    private void request() {
        WorkerState state = WorkerState.of(Thread.currentThread());
        Request request = Requests.begins(state, "a server", "GET", "/", /* holdable= */ true);
        application.run();
        Requests.ends(state, request, 200);
    }

    private void hold(int requests) {
        for (int i = 1; i <= requests; i++) {
            int held = i;
            pool.execute(this::request);
            await().until(() -> pool.pool().requests().held() == held);
        }
    }

    @Test
    void itAcceptsAsManyAsItsSizeAndItsQueueAndNoMore() {
        hold(SIZE);

        assertThatThrownBy(() -> pool.execute(this::request)).isInstanceOf(RejectedExecutionException.class);
        application.open();
        application.awaitEntered(SIZE + 1);
    }

    @Test
    void shutdownNowStrandsNoHeldRequest() {
        hold(1);

        pool.shutdownNow();

        await().until(() -> application.interrupted.get() == 2);
    }

    @Test
    void underADeadlineEveryRequestsWaitIsKnownAtAnyRate() {
        follow(Nanos.SECOND);

        pool.pool().meter().pace(1_000_000, Nanos.SECOND);

        assertThat(pool.pool().meter().stride()).isEqualTo(1);
    }
}
