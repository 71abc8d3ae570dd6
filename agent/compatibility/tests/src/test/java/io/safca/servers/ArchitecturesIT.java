package io.safca.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each server's request pool, with the agent there from the start. The tests of one server share its JVM. */
@ParameterizedClass(name = "{0}")
@EnumSource(value = SampleServer.class, mode = EnumSource.Mode.EXCLUDE, names = "NETTY")
class ArchitecturesIT {
    private static final List<String> ALL = List.of("HSHA", "DTC", "LF", "ELASTIC", "VIRTUAL");
    private static final int CLUMP = 3 * SampleServer.THREADS;

    private static SampleProcess server;
    private static SampleMBeans jmx;
    private static RemoteMBean pool;

    @Parameter
    SampleServer sample;

    @BeforeParameterizedClassInvocation
    static void start(SampleServer sample) throws Exception {
        server = TestServers.withAgent(sample);
        jmx = server.jmx();
        pool = jmx.pool(server.requestPool());
    }

    @AfterParameterizedClassInvocation
    static void stop() throws IOException {
        try (SampleProcess stopping = server) {
            jmx.close();
        }
    }

    @AfterEach
    void returnsEveryLoanAndLogsNoFault() throws Exception {
        pool.call("switchTo", "HSHA", 0L);
        pool.await("BorrowedThreads", 0);
        pool.await("BusyThreads", 0);
        assertThat(pool.count("Rejected")).isZero();
        TestServers.assertCleanLog(server);
    }

    @Test
    void isAManagedRequestPoolAndCountsRequests() throws Exception {
        pool.await("Kind", "REQUEST");
        pool.await("Managed", true);
        long before = pool.count("Completed");
        server.client().clump("/wait", 10);
        Waits.until("ten more tasks", () -> pool.count("Completed") >= before + 10);
    }

    @Test
    void servesUnderEachArchitectureThatItSupports() throws Exception {
        for (String architecture : sample.architectures()) {
            pool.call("switchTo", architecture, 0L);
            List<String> threads = server.client().clump("/wait", CLUMP);
            assertThat(pool.get("Architecture")).isEqualTo(architecture);
            if (architecture.equals("HSHA")) {
                assertThat(Set.copyOf(threads)).hasSizeLessThanOrEqualTo((int) pool.count("Size"));
            }
        }
    }

    @Test
    void runsMoreRequestsAtOnceThanItsSizeWhenItBorrows() throws Exception {
        for (String architecture : sample.architectures()) {
            if (!List.of("HSHA", "LF").contains(architecture)) {
                pool.call("switchTo", architecture, 0L);
                var blocked = server.block(CLUMP);
                server.client().send("/release").join();
                List<String> threads =
                        blocked.stream().map(CompletableFuture::join).toList();
                assertThat(threads).as(architecture).doesNotHaveDuplicates();
                if (architecture.equals("VIRTUAL")) {
                    assertThat(threads).anyMatch(thread -> thread.startsWith("VirtualThread"));
                }
            }
        }
    }

    @Test
    void listsWhatItSupportsAndRefusesTheOthersByName() throws Exception {
        assertThat((String[]) pool.get("Architectures")).containsExactlyElementsOf(sample.architectures());
        pool.call("switchTo", "HSHA", 0L);
        for (String architecture : ALL) {
            if (!sample.architectures().contains(architecture)) {
                assertThatThrownBy(() -> pool.call("switchTo", architecture, 0L))
                        .hasMessageContainingAll(
                                architecture,
                                architecture.equals("VIRTUAL")
                                                && Runtime.version().feature() < 21
                                        ? "JDK 21"
                                        : server.requestPool());
            }
        }
        assertThat(pool.get("Architecture")).isEqualTo("HSHA");
    }
}
