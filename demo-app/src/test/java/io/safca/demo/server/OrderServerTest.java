package io.safca.demo.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import io.safca.demo.load.Arrival;
import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadGenerator;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.demo.load.RequestSummary;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class OrderServerTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Duration UNTIL_ANSWERED = Duration.ofSeconds(50);

    @ParameterizedTest
    @EnumSource
    void servesWhatFitsOnThePoolsThreads(Protocol protocol) throws Exception {
        try (OrderServer server = start(3, 17, Duration.ofMillis(1))) {
            RequestSummary result = send(server, protocol, LoadPhase.PhaseKind.CALM, 20, UNTIL_ANSWERED);

            assertThat(result.served()).isEqualTo(20);
            assertThat(result.newThreads()).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @EnumSource
    void dropsRequestsOnceADeadlockHoldsEveryThreadAndTheQueueIsFull(Protocol protocol) throws Exception {
        try (OrderServer server = start(3, 2, Duration.ZERO)) {
            assertThat(send(server, protocol, LoadPhase.PhaseKind.DEADLOCK, 5, Duration.ZERO)
                            .unanswered())
                    .isEqualTo(5);
            await().until(() -> ManagementFactory.getThreadMXBean().findDeadlockedThreads() != null);

            await().untilAsserted(
                            () -> assertThat(send(server, protocol, LoadPhase.PhaseKind.CALM, 4, Duration.ofSeconds(1))
                                            .dropped())
                                    .isEqualTo(4));
        }
        await().until(() -> ManagementFactory.getThreadMXBean().findDeadlockedThreads() == null);
    }

    @Test
    void aDeadlockSparesRequestsAfterItsVictims() throws Exception {
        var deadlock = new Deadlock(3);
        var requests = List.of(enter(deadlock), enter(deadlock), enter(deadlock), enter(deadlock));
        try {
            await().until(() -> ManagementFactory.getThreadMXBean().findDeadlockedThreads() != null
                    && requests.stream().filter(FutureTask::isDone).count() == 1);

            deadlock.enter();

            assertThat(requests).filteredOn(FutureTask::isDone).hasSize(1);
        } finally {
            requests.forEach(request -> request.cancel(true));
        }
        await().until(() -> ManagementFactory.getThreadMXBean().findDeadlockedThreads() == null);
    }

    @Test
    void ignoresDatagramsThatAreNoMessage() throws Exception {
        try (OrderServer server = start(2, 2, Duration.ZERO);
                var socket = new DatagramSocket(0, LOOPBACK)) {
            for (byte[] junk : List.of(new byte[0], new byte[] {'O'}, new byte[2000])) {
                socket.send(new DatagramPacket(
                        junk, junk.length, LOOPBACK, server.ports().udp()));
            }

            assertThat(send(server, Protocol.UDP, LoadPhase.PhaseKind.CALM, 4, UNTIL_ANSWERED)
                            .served())
                    .isEqualTo(4);
        }
    }

    @Test
    void namesAPortThatIsTaken() throws IOException {
        try (OrderServer first = start(2, 2, Duration.ZERO)) {
            int port = first.ports().http();

            assertThatIOException()
                    .isThrownBy(() -> OrderServer.start(new ServerSettings(2, 2, Duration.ZERO), LOOPBACK, 0, port))
                    .withMessageContaining("HTTP port " + port);
        }
    }

    private static FutureTask<Boolean> enter(Deadlock deadlock) {
        var request = new FutureTask<>(() -> {
            deadlock.enter();
            return true;
        });
        new Thread(request).start();
        return request;
    }

    private static OrderServer start(int threads, int queue, Duration serviceTime) throws IOException {
        return OrderServer.start(new ServerSettings(threads, queue, serviceTime), LOOPBACK, 0, 0);
    }

    /** Sends all the requests at once. */
    private static RequestSummary send(
            OrderServer server, Protocol protocol, LoadPhase.PhaseKind kind, int requests, Duration patience)
            throws IOException, InterruptedException {
        var schedule = new ArrivalSchedule(
                List.of(new LoadPhase(kind, Duration.ofNanos(1), 1)), Collections.nCopies(requests, new Arrival(0, 0)));
        var address = new InetSocketAddress(LOOPBACK, protocol.port(server.ports()));
        return LoadGenerator.run(
                        schedule, protocol, address, patience, new Progress(new PrintWriter(Writer.nullWriter())))
                .during(kind);
    }
}
