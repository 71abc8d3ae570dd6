package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** Spring's default {@code @Async} executors, inside the fat jar. */
class AsyncIT {
    @Test
    @EnabledForJreRange(minVersion = 21)
    void onVirtualThreadsItsTasksAreCountedAndTimed() throws Exception {
        try (SampleProcess server =
                        TestServers.withAgent(SampleServer.SPRING_BOOT, "-Dspring.threads.virtual.enabled=true");
                SampleMBeans jmx = server.jmx()) {
            assertThat(server.client().send("/async").join()).startsWith("VirtualThread");
            server.client().send("/hold").join();
            var blocked = server.client().send("/async-lock");
            RemoteMBean pool = jmx.pool("task");
            Waits.until("the task to block", () -> server.timesPrinted("waiting for the ledger") == 1);
            pool.await("Completed", 1L);
            assertThat(pool.count("Submitted")).isEqualTo(2);
            assertThat(pool.count("BusyThreads")).isOne();
            assertThat(pool.get("Kind")).isEqualTo("NOT_LENDABLE");
            Waits.until("its verdict", () -> pool.explain().contains("HEALTHY: each task has a thread of its own"));

            server.client().send("/release").join();
            blocked.join();
            server.client().clump("/async", 10);

            pool.await("Completed", 12L);
            pool.await("Verdict", "IDLE");
            assertThat(pool.count("BusyThreads")).isZero();
            assertThat(pool.number("RunMeanMillis")).isPositive();
            TestServers.assertCleanLog(server);
        }
    }

    @Test
    void parentsWaitingForChildrenInTheirOwnPoolCompleteAndThePoolTakesEveryArchitecture() throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.SPRING_BOOT)) {
            assertThat(server.client().send("/nested").join().lines())
                    .hasSize(8)
                    .allMatch(thread -> thread.contains("task-"));
            try (SampleMBeans jmx = server.jmx()) {
                RemoteMBean pool = jmx.pool("task");
                for (String architecture : SampleServer.SPRING_BOOT.architectures()) {
                    pool.call("switchTo", architecture, 0L);
                    server.client().clump("/async", 10);
                    assertThat(pool.get("Architecture")).isEqualTo(architecture);
                }
                pool.await(
                        "Completed",
                        16L + 10L * SampleServer.SPRING_BOOT.architectures().size());
            }
            TestServers.assertCleanLog(server);
        }
    }
}
