package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Applications that are correct on a bare JVM only because their pools are no larger. The agent has no options. */
@Execution(ExecutionMode.CONCURRENT)
class SafetyIT {
    @Test
    void nestedTransactionsOnEightThreadsAndTenConnectionsAreAllServed() throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.SPRING_BOOT, "-Dserver.tomcat.threads.max=8");
                SampleMBeans jmx = server.jmx()) {
            RemoteMBean pool = jmx.pool(server.requestPool());
            TestServers.warmUp(server, "/transfer", 4);

            assertThat(server.client().burst("/transfer", 400, 400)).isZero();

            // However little the policy has lent, the rule must hold for the largest loan.
            pool.call("switchTo", "ELASTIC", 0L);
            assertThat(Set.copyOf(server.client().clump("/transfer", 100))).hasSizeGreaterThan(10);
            TestServers.assertCleanLog(server);
        }
    }

    @Test
    void twentyRequestsOfEightMegabytesStillFitTheHeap() throws Exception {
        try (SampleProcess server =
                TestServers.withAgent(SampleServer.SPRING_BOOT, "-XX:-UseSerialGC", "-XX:+UseG1GC")) {
            TestServers.warmUp(server, "/upload", SampleServer.THREADS / 4);

            assertThat(server.client().burst("/upload", 600, 500)).isZero();
            assertThat(server.log()).doesNotContain("OutOfMemoryError");
        }
    }

    @Test
    void anAsyncPoolThatJettysRequestThreadsFeedKeepsItsSize() throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.SPRING_BOOT, "-Djetty");
                SampleMBeans jmx = server.jmx()) {
            assertKeepsItsSize(server, jmx, "/async-wait", "task", 8);
            jmx.pool("qtp").await("Kind", "REQUEST");
        }
    }

    @Test
    void aPoolThatANettyHandlerFeedsKeepsItsSize() throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.NETTY);
                SampleMBeans jmx = server.jmx()) {
            assertKeepsItsSize(server, jmx, "/wait", server.requestPool(), SampleServer.THREADS);
        }
    }

    /** Under two seconds' worth of requests at once. */
    private static void assertKeepsItsSize(SampleProcess server, SampleMBeans jmx, String path, String name, int size)
            throws Exception {
        TestServers.warmUp(server, path, size / 2);

        assertThat(Set.copyOf(server.client().clump(path, 20 * size))).hasSize(size);
        assertThat(jmx.pool(name).get("Kind")).isEqualTo("ORDINARY");
        assertThat(jmx.pool(name).count("ThreadsCreated")).isEqualTo(size);
        TestServers.assertCleanLog(server);
    }
}
