package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Applications that are correct on a bare JVM only because their pools are no larger. The agent has no options. */
@Execution(ExecutionMode.CONCURRENT)
class SafetyIT {
    private static final int BURST = 1200;

    /** Twice what 20 threads serve on the partner's paths. */
    private static final int PER_SECOND = 800;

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
    void aPartnerThatRefusesExtraCallersCostsAFewRequestsOnce(@TempDir Path state) throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.SPRING_BOOT, "-Dsafca.state=" + state)) {
            TestServers.warmUp(server, "/partner", SampleServer.THREADS / 2);

            assertThat(server.client().burst("/partner", BURST, PER_SECOND)).isLessThanOrEqualTo(BURST / 100);
            assertThat(server.client().burst("/partner", BURST, PER_SECOND)).isZero();

            try (SampleProcess restarted = server.restart()) {
                TestServers.warmUp(restarted, "/partner", SampleServer.THREADS / 2);
                assertThat(restarted.client().burst("/partner", BURST, PER_SECOND))
                        .isZero();
            }
        }
    }

    /** Nothing is thrown and no request ends early, so only the hook can see these failures. */
    @ParameterizedTest
    @EnumSource(names = {"TOMCAT_9", "JETTY_12_1", "UNDERTOW_2_3", "HTTP_SERVER"})
    void aRefusalThatShowsOnlyInTheStatusSetsALimit(SampleServer sample) throws Exception {
        try (SampleProcess server = TestServers.withAgent(sample, SampleServer.NO_RESERVE);
                SampleMBeans jmx = server.jmx()) {
            RemoteMBean pool = jmx.pool(server.requestPool());
            TestServers.warmUp(server, "/quota", SampleServer.THREADS / 2);

            Waits.until("a limit", () -> {
                server.client().burst("/quota", BURST / 2, PER_SECOND);
                return pool.count("LearnedLimit") > 0;
            });

            assertThat(server.client().clump("/quota", 5 * SampleServer.THREADS))
                    .isNotEmpty();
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
