package io.safca.pool;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that holds its thread until the test lets it go. It may be submitted many times. */
final class Gate implements Runnable {
    final List<Thread> entered = new CopyOnWriteArrayList<>();
    final AtomicInteger interrupted = new AtomicInteger();
    private final CountDownLatch open = new CountDownLatch(1);

    @Override
    public void run() {
        entered.add(Thread.currentThread());
        try {
            open.await();
        } catch (InterruptedException e) {
            interrupted.incrementAndGet();
        }
    }

    void awaitEntered(int tasks) {
        await().untilAsserted(() -> assertThat(entered).hasSize(tasks));
    }

    void open() {
        open.countDown();
    }
}
