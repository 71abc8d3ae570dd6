package io.safca.console.fleet.cluster;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Snapshots as agents would give them, and the nodes and clusters that are made of them. */
public final class AgentSnapshots {
    private AgentSnapshots() {}

    /** An agent with one healthy pool, {@code orders}, but for the attributes in the JSON. Each time is a task's. */
    static JsonObject agent(String run, String differences, long... micros) {
        JsonObject agent = json("""
                {format: 1, taken: 1, version: '1.0', mode: manage, budget: 100, borrowedThreads: 2, configProblem: '',
                 resources: {cpuPercent: 50, cores: 2, cpuSeconds: 9, heapUsedBytes: 100, heapMaxBytes: 1000},
                 pools: [{name: orders, attributes: {
                   kind: ORDINARY, architecture: HSHA, architectures: [HSHA, DTC, LF], policy: auto, verdict: HEALTHY,
                   managed: true, pinned: false, pinSecondsLeft: 0, size: 4, ceiling: 32, standingLoan: 0,
                   queueCapacity: 2147483647, flips: 1, domains: [], queueFull: 0}}]}
                """);
        agent.addProperty("id", run);
        JsonObject figures = json("""
                {counts: {submitted: %d, completed: %<d, rejected: 3, threadsCreated: 4}, times: {},
                 gauges: {queueLength: 5, threads: 6, busy: 4, borrowed: 2, stuck: 0, arrivalRate: 1.5, throughput: 1.25}}
                """.formatted(micros.length));
        figures.getAsJsonObject("times").addProperty("response", encode(histogram(micros)));
        agent.add("total", figures);
        JsonObject pool = agent.getAsJsonArray("pools").get(0).getAsJsonObject();
        pool.add("figures", figures);
        json("{" + differences + "}").asMap().forEach(pool.getAsJsonObject("attributes")::add);
        return agent;
    }

    static Histogram histogram(long... micros) {
        Histogram histogram = new Histogram(2);
        Arrays.stream(micros).forEach(histogram::recordValue);
        return histogram;
    }

    private static String encode(Histogram histogram) {
        ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
        int length = histogram.encodeIntoCompressedByteBuffer(buffer);
        return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
    }

    static JsonObject json(String text) {
        return JsonParser.parseString(text).getAsJsonObject();
    }

    static Node node(String name, String zone, JsonObject agent) {
        NodeSnapshot snapshot = (NodeSnapshot) SnapshotAnswer.read(new JsonPrimitive(agent.toString()));
        return new Node(name, zone, "http://" + name, snapshot.run(), List.of(), snapshot, "");
    }

    static Node missing(String name, String zone) {
        return new Node(name, zone, "http://" + name, "", List.of(), null, "no answer");
    }

    static Cluster cluster(Node... nodes) {
        return new Cluster("fleet", NodeDeduplication.of(List.of(nodes), List.of()));
    }

    /** A healthy node in the east; and in the west a faulty one, and one of that name which may be missing. */
    public static Cluster threeNodes(String last, boolean answers) {
        return cluster(
                node("web1", "east", agent("1", "", 1000)),
                node("web2", "west", agent("2", "verdict: FAULTY, pinned: true", 2000)),
                answers ? node(last, "west", agent("3", "", 3000)) : missing(last, "west"));
    }
}
