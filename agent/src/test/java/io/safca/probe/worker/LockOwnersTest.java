package io.safca.probe.worker;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class LockOwnersTest {
    private final ReentrantLock lock = new ReentrantLock();
    private final Semaphore release = new Semaphore(0);

    @BeforeAll
    static void openTheJdksLocks() {
        ByteBuddyAgent.getInstrumentation()
                .redefineModule(
                        Object.class.getModule(),
                        Set.of(),
                        Map.of(),
                        Map.of("java.util.concurrent.locks", Set.of(LockOwners.class.getModule())),
                        Set.of(),
                        Map.of());
    }

    @Test
    void anOwnerThatHasEndedIsSaidToHave() throws InterruptedException {
        Thread owner = new Thread(lock::lock, "careless");
        owner.start();
        owner.join();

        assertThat(describeAWait()).isEqualTo("a ReentrantLock held by \"careless\", which has ended");
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void aLiveVirtualOwnerIsShownWhereItIs() throws Exception {
        Runnable holder = this::holdUntilReleased;
        Thread owner = (Thread)
                Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, holder);
        await().until(release::hasQueuedThreads);

        assertThat(describeAWait())
                .contains("held by the virtual thread #" + owner.getId() + ", which is at", "holdUntilReleased")
                .doesNotContain("ended");

        release.release();
        owner.join();
        assertThat(describeAWait()).endsWith("which has ended");
    }

    private void holdUntilReleased() {
        lock.lock();
        release.acquireUninterruptibly();
    }

    private String describeAWait() throws InterruptedException {
        Thread waiter = new Thread(() -> {
            try {
                lock.lockInterruptibly();
            } catch (InterruptedException e) {
                // The test has seen enough.
            }
        });
        waiter.start();
        try {
            await().until(() -> lock.hasQueuedThread(waiter) && waiter.getState() == Thread.State.WAITING);
            return new LockOwners().awaitedBy(waiter).description();
        } finally {
            waiter.interrupt();
            waiter.join();
        }
    }
}
