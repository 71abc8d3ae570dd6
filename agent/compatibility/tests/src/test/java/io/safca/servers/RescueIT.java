package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every request thread of each server waits for a lock, and no operator chooses an architecture. */
@Execution(ExecutionMode.CONCURRENT)
class RescueIT {
    @ParameterizedTest
    @EnumSource(value = SampleServer.class, mode = EnumSource.Mode.EXCLUDE, names = "NETTY")
    void theAgentRescuesAHungPoolAndLetsSigtermEndTheServer(SampleServer sample) throws Exception {
        try (SampleProcess server = TestServers.withAgent(sample)) {
            // A warm-up within the pool's size, so that no borrowed thread is left over to answer.
            for (int round = 0; round < 6; round++) {
                server.client().clump("/wait", SampleServer.THREADS / 2);
            }
            var blocked = server.block(SampleServer.THREADS);
            server.client().send("/health").join();
            recover(server, blocked);
        }
    }

    @ParameterizedTest
    @EnumSource(value = SampleServer.class, mode = EnumSource.Mode.EXCLUDE, names = "NETTY")
    void attachingRescuesAHungPoolAndNamesTheLocksOwner(SampleServer sample) throws Exception {
        try (SampleProcess server = TestServers.bare(sample)) {
            var blocked = new ArrayList<>(server.block(SampleServer.THREADS));
            blocked.addAll(server.client().send("/lock", 5)); // The first threads that it borrows block too.
            var health = server.client().send("/health");
            server.safca("attach");
            health.join();
            assertThat(server.safca("explain"))
                    .contains(server.requestPool(), "waiting at io.safca.samples.HeldLock.post", "auditor");
            recover(server, blocked);
        }
    }

    /** The blocked requests were neither interrupted nor dropped. SIGTERM follows at once. */
    private static void recover(SampleProcess server, List<CompletableFuture<String>> blocked) throws Exception {
        assertThat(blocked).noneMatch(CompletableFuture::isDone);
        server.client().send("/release").join();
        blocked.forEach(CompletableFuture::join);
        TestServers.assertCleanLog(server);
        assertThat(server.terminate()).isEqualTo(TestServers.SIGTERM_STATUS);
    }
}
