package io.safca.servers.unmanaged;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.servers.SampleMBeans;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Ports;
import io.safca.testkit.RemoteMBean;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** ZooKeeper and Kafka size their pools on purpose. Under many clients, the agent lends them nothing and has nothing to say. */
@Timeout(300)
class BrokersIT {
    private static final int SESSIONS = 24;
    private static final int OPERATIONS = 1000;
    private static final int PRODUCERS = 6;
    private static final int BATCHES = 100;
    private static final int BATCH = 100;

    @TempDir
    private Path folder;

    @Test
    void zooKeeper() throws Exception {
        int port = Ports.free();
        Path settings = Files.writeString(folder.resolve("zoo.cfg"), """
                dataDir=%s
                clientPortAddress=127.0.0.1
                clientPort=%d
                admin.enableServer=false
                nio.numWorkerThreads=4
                """.formatted(folder, port));
        try (ChildProcess server = ChildProcess.start(
                Servers.withAgent("org.apache.zookeeper.server.ZooKeeperServerMain", settings.toString()))) {
            awaitListening(server, port);

            assertThat(atOnce(SESSIONS, () -> readAndWrite(port))).containsOnly(OPERATIONS / 20);

            try (SampleMBeans jmx = SampleMBeans.connect(server.pid())) {
                RemoteMBean workers = jmx.pool("NIOWorkerThread");
                assertThat(workers.get("Kind")).isEqualTo("GUARDED");
                assertThat(workers.count("Completed")).isGreaterThan(SESSIONS * OPERATIONS);
                assertThat(workers.count("ThreadsCreated")).isEqualTo(4);
                assertUntouched(server, jmx);
            }
        }
    }

    /** Returns how many writes its node has had. */
    private static int readAndWrite(int port) throws Exception {
        try (ZooKeeper session = new ZooKeeper("127.0.0.1:" + port, 40_000, event -> {})) {
            Waits.until("a session", () -> session.getState().isConnected());
            String node =
                    session.create("/node", new byte[0], ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.EPHEMERAL_SEQUENTIAL);
            for (int i = 0; i < OPERATIONS; i++) {
                if (i % 20 == 0) {
                    session.setData(node, new byte[100], -1);
                } else {
                    session.getData(node, false, null);
                }
            }
            return session.exists(node, false).getVersion();
        }
    }

    @Test
    void kafka() throws Exception {
        int port = Ports.free();
        String settings = Files.writeString(
                        folder.resolve("server.properties"), """
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://127.0.0.1:%2$d,CONTROLLER://127.0.0.1:%3$d
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@127.0.0.1:%3$d
                log.dirs=%1$s/data
                log.segment.bytes=1048576
                log.cleaner.dedupe.buffer.size=8388608
                num.partitions=4
                offsets.topic.num.partitions=2
                offsets.topic.replication.factor=1
                group.initial.rebalance.delay.ms=0
                """.formatted(folder, port, Ports.free()))
                .toString();
        assertThat(ChildProcess.run(Servers.bare(
                                "kafka.tools.StorageTool", "format", "-t", "c2FmY2EtdGVzdC1rYWZrYQ", "-c", settings))
                        .exit())
                .isZero();
        try (ChildProcess server = ChildProcess.start(Servers.withAgent("kafka.Kafka", settings))) {
            awaitListening(server, port);

            int sent = atOnce(PRODUCERS, () -> produce(port)).stream()
                    .mapToInt(Integer::intValue)
                    .sum();

            assertThat(sent).isEqualTo(PRODUCERS * BATCHES * BATCH);
            consume(port, sent);
            try (SampleMBeans jmx = SampleMBeans.connect(server.pid())) {
                assertThat(jmx.pool("kafka-scheduler").count("Completed")).isPositive();
                assertUntouched(server, jmx);
            }
        }
    }

    /** Returns how many records the broker has acknowledged. */
    private static int produce(int port) {
        AtomicInteger acknowledged = new AtomicInteger();
        Map<String, Object> settings = Map.of("bootstrap.servers", "127.0.0.1:" + port);
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (int i = 1; i <= BATCHES * BATCH; i++) {
                var unused = producer.send(
                        new ProducerRecord<>("orders", new byte[200]),
                        (place, failure) -> acknowledged.addAndGet(failure == null ? 1 : 0));
                if (i % BATCH == 0) {
                    producer.flush();
                }
            }
        }
        return acknowledged.get();
    }

    private static void consume(int port, int records) {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", "127.0.0.1:" + port, "group.id", "shop", "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.subscribe(List.of("orders"));
            for (int read = 0; read < records; ) {
                read += consumer.poll(Duration.ofSeconds(1)).count();
            }
        }
    }

    private static void assertUntouched(ChildProcess server, SampleMBeans jmx) throws Exception {
        MBeanServerConnection beans = jmx.connector().getMBeanServerConnection();
        for (ObjectName name : beans.queryNames(new ObjectName("safca:type=Pool,*"), null)) {
            assertThat(beans.getAttribute(name, "Kind")).as("%s", name).isNotEqualTo("REQUEST");
        }
        assertThat((Object[]) jmx.manager().call("incidents")).isEmpty();
        // Loans, flips and advice are events. So is a verdict, which a machine that stalls for a moment can bring
        // about.
        assertThat((CompositeData[]) jmx.manager().call("eventsSince", 0L))
                .allMatch(event -> event.get("subject").equals("verdict"));
        assertThat(server.output().lines())
                .filteredOn(line -> line.contains(" safca - ") && !line.contains(": verdict "))
                .singleElement()
                .asString()
                .contains("started: mode=manage");
    }

    private static List<Integer> atOnce(int clients, Callable<Integer> client) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            List<Integer> results = new ArrayList<>();
            for (Future<Integer> each : threads.invokeAll(Collections.nCopies(clients, client))) {
                results.add(each.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }

    private static void awaitListening(ChildProcess server, int port) {
        Waits.until("it to listen", () -> {
            assertThat(server.process().isAlive()).as(server.output()).isTrue();
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return true;
            } catch (IOException notYet) {
                return false;
            }
        });
    }
}
