package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

/** This Jetty's pool has every method that the agent weaves, and counts its threads in another way. */
class TooOldServerIT {
    private static final String COMPLAINT = "Jetty 9.4.20.v20190813 is not managed";

    @Test
    void itServesAsEverAndTheAgentSaysSoOnce() throws Exception {
        try (SampleProcess server = TestServers.withAgent(SampleServer.JETTY_9_4_20)) {
            assertThat(Set.copyOf(server.client().clump("/wait", 5 * SampleServer.THREADS)))
                    .hasSizeLessThanOrEqualTo(SampleServer.THREADS + 2);

            server.awaitLog(COMPLAINT);
            assertThat(server.safca("explain")).contains(COMPLAINT);
            assertThat(server.terminate()).isEqualTo(TestServers.SIGTERM_STATUS);
            assertThat(server.log()).containsOnlyOnce("is not managed").doesNotContain("miscounted", "Exception");
        }
    }
}
