package io.safca.benchmarks.fleet.share;

import com.google.gson.JsonElement;
import io.safca.benchmarks.fleet.DemoNode;
import io.safca.benchmarks.fleet.ProcessGroup;
import io.safca.console.connection.JolokiaRequest;
import io.safca.console.fleet.Fleet;
import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadGenerator;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.mbean.MBeanType;
import io.safca.testkit.ChildProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One contender's run, in fresh JVMs. Together the nodes are offered twice what the database can do at its best. */
record SharedDatabaseRun(int knee, Duration serviceTime, long seed) {
    private static final int OVERLOAD = 2;

    /** Each node's tasks a second, over the measured time. */
    double[] run(NodeSetup contender, Duration settle, Duration measure) throws IOException, InterruptedException {
        ExecutorService senders = Executors.newCachedThreadPool();
        try (ProcessGroup processes = new ProcessGroup()) {
            List<DemoNode> nodes = start(processes, contender);
            List<String> budget = contender.budget();
            ChildProcess console = budget == null
                    ? null
                    : processes.console(
                            "budget",
                            Stream.concat(Stream.of("orders"), budget.stream()).toArray(String[]::new));
            double rate = OVERLOAD * knee * 1e9 / serviceTime.toNanos() / nodes.size();
            LoadPhase load = new LoadPhase(
                    LoadPhase.PhaseKind.BURST, settle.plus(measure).plusSeconds(5), rate);
            for (int i = 0; i < nodes.size(); i++) {
                ArrivalSchedule schedule = ArrivalSchedule.poisson(List.of(load), seed + i);
                var server = new InetSocketAddress(
                        InetAddress.getLoopbackAddress(), nodes.get(i).ports().udp());
                var unused = senders.submit(() -> LoadGenerator.run(
                        schedule,
                        Protocol.UDP,
                        server,
                        Duration.ZERO,
                        new Progress(new PrintWriter(Writer.nullWriter()))));
            }
            Fleet fleet = processes.fleet();
            Thread.sleep(settle.toMillis());
            long[] before = completed(fleet);
            long began = System.nanoTime();
            Thread.sleep(measure.toMillis());
            long[] after = completed(fleet);
            double seconds = (System.nanoTime() - began) / 1e9;
            if (console != null) {
                console.output()
                        .lines()
                        .filter(line -> line.matches("safca: .*|.* threads leased.*"))
                        .forEach(System.err::println);
            }
            return IntStream.range(0, after.length)
                    .mapToDouble(i -> (after[i] - before[i]) / seconds)
                    .toArray();
        } finally {
            senders.shutdownNow();
        }
    }

    private List<DemoNode> start(ProcessGroup processes, NodeSetup contender) throws IOException {
        int port = processes.database("--knee=" + knee, "--service-time=" + serviceTime.toMillis() + "ms");
        List<DemoNode> nodes = new ArrayList<>();
        for (int size : contender.sizes()) {
            nodes.add(processes.node(contender.agentOptions(), "--threads=" + size, "--database=127.0.0.1:" + port));
        }
        List<String> urls = new ArrayList<>();
        for (DemoNode node : nodes) {
            urls.add(node.jolokiaUrl());
            node.openPool();
        }
        processes.list(urls);
        return nodes;
    }

    private static long[] completed(Fleet fleet) {
        JolokiaRequest request = JolokiaRequest.read(MBeanType.POOL.objectName("orders"), Measure.COMPLETED);
        return fleet.ask(fleet.members(), node -> request, JsonElement::getAsLong).stream()
                .mapToLong(reply -> reply.answer().orElseThrow(() -> new IllegalStateException(reply.why())))
                .toArray();
    }
}
