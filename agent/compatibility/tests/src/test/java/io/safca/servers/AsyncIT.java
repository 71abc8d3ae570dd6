package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import org.junit.jupiter.api.Test;

/** Spring's default {@code @Async} pool, inside the fat jar. */
class AsyncIT {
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
