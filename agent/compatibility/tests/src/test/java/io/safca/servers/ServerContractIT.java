package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the contract on the lines of {@link SampleServer} that the property {@code servers} selects. The agent has no options. */
@Execution(ExecutionMode.CONCURRENT)
class ServerContractIT {
    static Stream<SampleServer> servers() {
        return SampleServer.selected(System.getProperty("servers", "every-jdk")).stream()
                .filter(ServerContract::appliesTo);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("servers")
    void keepsTheContract(SampleServer sample) throws Exception {
        try (SampleProcess server = TestServers.withAgent(sample)) {
            var contract = new ServerContract(sample, server, server.jmx());
            contract.isAnIdleRequestPool();
            contract.countsRequestsAndFailures();
            contract.holdsASickEndpointWhileOthersAreServed();
            contract.refusesLateRequests();
            contract.borrowsForABurst();
            contract.servesUnderEachOfItsArchitectures();
            contract.hasDoneNoHarm();
            contract.countsAnExceptionAsAFailure();
            contract.rescuesAHungPool();
            contract.endsOnSigterm();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("servers")
    void attachingRescuesAHungPoolAndNamesTheLocksOwner(SampleServer sample) throws Exception {
        try (SampleProcess server = TestServers.bare(sample)) {
            var blocked = new ArrayList<>(server.block(SampleServer.THREADS));
            blocked.addAll(server.client().send("/lock", 5)); // The first threads that it borrows block too.
            var health = server.client().send("/health");

            server.safca("attach");

            health.join();
            assertThat(server.safca("explain"))
                    .contains(server.requestPool(), "waiting at io.safca.samples.HeldLock.post", "auditor");
            assertThat(blocked).noneMatch(CompletableFuture::isDone);
            server.client().send("/release").join();
            blocked.forEach(CompletableFuture::join);
            TestServers.assertCleanLog(server);
            assertThat(server.terminate()).isEqualTo(TestServers.SIGTERM_STATUS);
        }
    }
}
