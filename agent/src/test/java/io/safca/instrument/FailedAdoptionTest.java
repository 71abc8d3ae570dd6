package io.safca.instrument;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.Pool;
import io.safca.pool.WovenJvm;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An adoption that fails is tried again if the failure may pass, and is otherwise logged once. */
class FailedAdoptionTest {
    private final AtomicReference<Error> failure = new AtomicReference<>();
    private final AtomicInteger attempts = new AtomicInteger();
    private ThreadPoolExecutor executor;

    @BeforeEach
    void open() {
        WovenJvm.POOLS.expunge();
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>() {
            @Override
            public int remainingCapacity() {
                attempts.incrementAndGet();
                if (failure.get() != null) {
                    throw failure.get();
                }
                return super.remainingCapacity();
            }
        };
        executor = new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS, queue, worker -> new Thread(worker, "retried-1"));
    }

    @AfterEach
    void close() {
        executor.shutdown();
    }

    @Test
    void afterAFullHeapThePoolGetsItsNameAndItsSeats() {
        failure.set(new OutOfMemoryError("planted"));
        executor.prestartAllCoreThreads();
        assertThat(WovenJvm.POOLS.of(executor)).isNull();

        failure.set(null);

        WovenJvm.await().until(() -> {
            executor.execute(() -> {});
            Pool pool = WovenJvm.POOLS.of(executor);
            return pool != null && pool.named() && pool.workers().size() == 2;
        });
        assertThat(WovenJvm.POOLS.of(executor).name().stem()).isEqualTo("retried");
    }

    @Test
    void aLinkageErrorIsLoggedOnceAndTasksStillRun() throws Exception {
        failure.set(new NoSuchMethodError("planted"));

        for (int i = 0; i < 10; i++) {
            assertThat(executor.submit(() -> "ran").get()).isEqualTo("ran");
        }

        WovenJvm.await()
                .until(() -> WovenJvm.WARNINGS.removeIf(line -> line.startsWith(
                        "The executor FailedAdoptionTest.open is not managed: it threw NoSuchMethodError")));
        assertThat(attempts).hasValue(1);
    }
}
