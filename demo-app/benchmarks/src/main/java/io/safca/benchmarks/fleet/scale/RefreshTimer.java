package io.safca.benchmarks.fleet.scale;

import com.google.gson.Gson;
import io.safca.console.connection.Login;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.NodesFile;
import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.ClusterProbes;
import io.safca.console.fleet.cluster.SnapshotPoller;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Refreshes a fleet again and again in a JVM of its own, as {@code fleet top} and {@code fleet serve} do, and prints the cost. */
public final class RefreshTimer {
    private RefreshTimer() {}

    /**
     * What it measured.
     *
     * @param millis of each refresh, in order
     * @param mostMissing the most nodes that any refresh did without
     * @param heapBytes what the fleet, its connections and the latest cluster keep alive
     */
    record RefreshCost(List<Double> millis, int mostMissing, long heapBytes) {}

    /** The arguments are a nodes file, and the number of refreshes. */
    public static void main(String[] args) {
        Duration timeout = Duration.ofSeconds(10);
        Fleet fleet = new Fleet(
                new NodesFile(Path.of(args[0])),
                () -> new Login("safca", "unchecked"),
                new Fleet.Timeouts(timeout, Duration.ofSeconds(2)));
        SnapshotPoller poller = new SnapshotPoller(fleet, news -> {});
        long before = liveHeap();
        List<Double> millis = new ArrayList<>();
        List<Object> kept = List.of();
        int mostMissing = 0;
        for (int i = 0; i < Integer.parseInt(args[1]); i++) {
            long began = System.nanoTime();
            Cluster cluster = poller.refresh();
            kept = List.of(cluster, cluster.pools(), cluster.places(), new ClusterProbes(cluster));
            millis.add((System.nanoTime() - began) / 1e6);
            mostMissing = Math.max(mostMissing, cluster.missing().size());
        }
        try {
            System.out.println(new Gson().toJson(new RefreshCost(millis, mostMissing, liveHeap() - before)));
        } finally {
            Reference.reachabilityFence(kept);
            Reference.reachabilityFence(poller);
        }
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
