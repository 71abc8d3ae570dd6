package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A partner takes as many callers as the server has threads. These run alone: a request that waits for a core is counted as running
 * but is not at the partner, so beside another JVM's start the refusals begin at a larger loan.
 */
@Isolated
class LearnedLimitIT {
    private static final int BURST = 1200;

    /** Twice what 20 threads serve on the partner's paths. */
    private static final int PER_SECOND = 800;

    @Test
    void aPartnerThatRefusesExtraCallersCostsAFewRequestsOnce(@TempDir Path state) throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.SPRING_BOOT, "-Dsafca.state=" + state)) {
            TestServers.warmUp(server, "/partner", SampleServer.THREADS / 2);

            var failed = new AtomicLong();
            Waits.until("a limit", () -> {
                assertThat(failed.addAndGet(server.client().burst("/partner", BURST, PER_SECOND)))
                        .isLessThanOrEqualTo(BURST / 100);
                return server.log().contains("learned limit");
            });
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
}
