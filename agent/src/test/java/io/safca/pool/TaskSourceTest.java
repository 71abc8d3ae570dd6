package io.safca.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.instrument.server.KnownServer;
import io.safca.protocol.state.Kind;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which pools serve requests, with real sockets. Each case runs on a thread of its own. */
@Timeout(60)
class TaskSourceTest extends PoolFixture {
    private static final int REQUESTS = 12;
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final TestPool pool = open(new TestPool(StaffingSetup.HSHA, 2, 2, new LinkedBlockingQueue<>()));

    private interface Handler {
        void handle(Socket connection) throws IOException;
    }

    private Kind kindAfter(Callable<?> server) throws Exception {
        FutureTask<?> run = new FutureTask<>(server);
        new Thread(run).start();
        run.get();
        return pool.pool().shape().kind();
    }

    private Callable<Void> acceptLoop(Handler handler) {
        return () -> {
            try (ServerSocket listener = new ServerSocket(0, 1, LOOPBACK)) {
                for (int i = 0; i < REQUESTS; i++) {
                    try (Socket client = new Socket(LOOPBACK, listener.getLocalPort());
                            Socket connection = listener.accept()) {
                        handler.handle(connection);
                    }
                }
            }
            return null;
        };
    }

    @Test
    void aThreadThatOnlyPassesConnectionsOnMakesARequestPool() throws Exception {
        assertThat(kindAfter(acceptLoop(connection -> pool.execute(NOTHING)))).isEqualTo(Kind.REQUEST);
    }

    @Test
    void aThreadThatAnswersByItselfRunsHandlers() throws Exception {
        assertThat(kindAfter(acceptLoop(connection -> {
                    pool.execute(NOTHING);
                    connection.getOutputStream().write(1);
                })))
                .isEqualTo(Kind.ORDINARY);
    }

    @Test
    void aBatchForEachRequestIsNotRequests() throws Exception {
        assertThat(kindAfter(acceptLoop(
                        connection -> Collections.nCopies(10, NOTHING).forEach(pool::execute))))
                .isEqualTo(Kind.ORDINARY);
    }

    @Test
    void anotherPoolsWorkerIsNoDedicatedThread() throws Exception {
        TestPool other = started(StaffingSetup.HSHA);

        assertThat(kindAfter(() -> other.submit(acceptLoop(connection -> pool.execute(NOTHING)))
                        .get()))
                .isEqualTo(Kind.ORDINARY);
    }

    @Test
    void aPoolThatIsGivenOtherWorkLosesItsKind() throws Exception {
        assertThat(kindAfter(acceptLoop(connection -> pool.execute(NOTHING)))).isEqualTo(Kind.REQUEST);

        Collections.nCopies(10, NOTHING).forEach(pool::execute);

        assertThat(pool.pool().shape().kind()).isEqualTo(Kind.ORDINARY);
    }

    @Test
    void soDoesAJdkExecutorThatAServerSharesWithTheApplication() {
        pool.start().pool().source().belongsTo(KnownServer.TOMCAT);
        assertThat(pool.pool().shape().kind()).isEqualTo(Kind.REQUEST);

        Collections.nCopies(10, NOTHING).forEach(pool::execute);

        assertThat(pool.pool().shape().kind()).isEqualTo(Kind.ORDINARY);
    }

    @Test
    void aGuardedPoolStaysGuarded() throws Exception {
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());

        assertThat(kindAfter(acceptLoop(connection -> pool.execute(NOTHING)))).isEqualTo(Kind.GUARDED);
    }

    @ParameterizedTest
    @CsvSource({"false, REQUEST", "true, ORDINARY"})
    void aDatagramSocketListensUnlessItSpokeFirst(boolean client, Kind kind) throws Exception {
        try (DatagramSocket own = new DatagramSocket(0, LOOPBACK);
                DatagramSocket peer = new DatagramSocket(0, LOOPBACK)) {
            if (client) {
                own.send(new DatagramPacket(new byte[1], 1, peer.getLocalSocketAddress()));
            }
            for (int i = 0; i < REQUESTS; i++) {
                peer.send(new DatagramPacket(new byte[1], 1, own.getLocalSocketAddress()));
            }

            assertThat(kindAfter(() -> {
                        for (int i = 0; i < REQUESTS; i++) {
                            own.receive(new DatagramPacket(new byte[1], 1));
                            pool.execute(NOTHING);
                        }
                        return null;
                    }))
                    .isEqualTo(kind);
        }
    }

    @Test
    void aSelectorPassesOnManyRequestsOfOneConnection() throws Exception {
        try (ServerSocketChannel listener = ServerSocketChannel.open().bind(new InetSocketAddress(LOOPBACK, 0));
                SocketChannel client = SocketChannel.open(listener.getLocalAddress());
                Selector selector = Selector.open()) {
            client.write(ByteBuffer.allocate(REQUESTS));
            listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);

            assertThat(kindAfter(() -> {
                        selector.select();
                        try (SocketChannel connection = listener.accept()) {
                            SelectionKey key =
                                    connection.configureBlocking(false).register(selector, SelectionKey.OP_READ);
                            for (int i = 0; i < REQUESTS; i++) {
                                selector.selectedKeys().clear();
                                selector.select();
                                if (key.isReadable() && connection.read(ByteBuffer.allocate(1)) == 1) {
                                    pool.execute(NOTHING);
                                }
                            }
                        }
                        return null;
                    }))
                    .isEqualTo(Kind.REQUEST);
        }
    }
}
