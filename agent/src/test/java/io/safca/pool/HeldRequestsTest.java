package io.safca.pool;

import static io.safca.pool.TestPool.SIZE;
import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.endpoint.AdmissionRules;
import io.safca.endpoint.Request;
import io.safca.instrument.server.KnownServer;
import io.safca.model.Plan;
import io.safca.protocol.Nanos;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A pool with one place in its queue, whose tasks pass a server's hook. One request may run at a time. */
class HeldRequestsTest extends PoolFixture {
    private TestPool pool;
    private Gate application;
    private volatile Runnable handler;

    @BeforeEach
    void startOneRequest() {
        pool = open(new TestPool(StaffingSetup.ELASTIC, SIZE, SIZE, new ArrayBlockingQueue<>(1)))
                .start();
        application = pool.gate();
        handler = application;
        follow(0);
        pool.execute(this::request);
        application.awaitEntered(1);
    }

    private void follow(long deadline) {
        pool.pool().requests().follow(new AdmissionRules(true, deadline, false, Map.of("GET /", 1)), Plan.UNLIMITED);
    }

    private void request() {
        WorkerState state = WorkerState.of(Thread.currentThread());
        Request request = Requests.begins(state, KnownServer.TOMCAT, "GET", "/", /* holdable= */ true);
        if (request.state() == Request.State.RUNNING) {
            handler.run();
        }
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
    void aLocalCallThatFailsIsNoFailureOfTheHttpRequestThatMadeIt() throws Exception {
        application.open();
        handler = () -> Requests.answered(500);

        serve(1);

        assertThat(pool.pool().requests().admission().states(Nanos.now(), /* onlySlow= */ false))
                .singleElement()
                .satisfies(endpoint -> assertThat(endpoint.failed()).isZero());
    }

    @Test
    void shutdownNowKeepsHeldRequestsOutOfTheApplicationAndStrandsNone() {
        application.open();
        CompletableFuture<Void> ignoresInterrupts = new CompletableFuture<>();
        AtomicInteger entered = new AtomicInteger();
        handler = () -> {
            entered.incrementAndGet();
            ignoresInterrupts.join();
        };
        await().until(() -> pool.pool().requests().admission().left() == 1);
        pool.execute(this::request);
        await().until(() -> entered.get() == 1);
        hold(2);

        pool.shutdownNow();

        await().until(() -> pool.pool().requests().held() == 0);
        ignoresInterrupts.complete(null);
        await().until(pool::isTerminated);
        assertThat(entered).hasValue(1);
    }

    @Test
    void holdingIsAHazardWhileMostRequestsLookAtTheQueue() throws Exception {
        application.open();
        HoldingHazards hazards = pool.pool().requests().hazards();
        for (int i = 0; i < 40; i++) {
            assertThat(pool.getQueue()).as("as a gauge reads it").isEmpty();
        }
        assertThat(hazards.any()).isFalse();

        handler = () -> assertThat(pool.getQueue()).isEmpty();
        serve(40);
        assertThat(hazards.any()).isTrue();

        handler = NOTHING;
        serve(40);
        assertThat(hazards.any()).isFalse();
    }

    private void serve(int requests) throws Exception {
        for (int i = 0; i < requests; i++) {
            pool.submit(this::request).get();
        }
    }

    @Test
    void anyOtherInterruptLetsAHeldRequestIn() {
        hold(1);

        pool.pool().workers().stream()
                .filter(worker -> worker.held)
                .forEach(worker -> worker.thread().interrupt());

        await().until(() -> application.interrupted.get() == 1);
    }

    @Test
    void underHshaNoThreadIsKeptFreeForTheQueue() {
        pool.pool().follow(pool.pool().shape(), Plan.HSHA, 8 * SIZE, 0);
        Gate others = pool.gate();
        for (int i = 1; i < SIZE; i++) {
            pool.execute(others);
            others.awaitEntered(i);
        }
        pool.execute(NOTHING);
        assertThat(pool.pool().requests().canDrainQueue()).as("auto would lend").isTrue();

        pool.pool().requests().follow(new AdmissionRules(false, Nanos.SECOND, false, Map.of()), Plan.UNLIMITED);

        assertThat(pool.pool().requests().canDrainQueue()).isFalse();
    }

    @Test
    void underADeadlineEveryRequestsWaitIsKnownAtAnyRate() {
        follow(Nanos.SECOND);

        pool.pool().meter().pace(1_000_000, Nanos.SECOND);

        assertThat(pool.pool().meter().stride()).isEqualTo(1);
    }
}
