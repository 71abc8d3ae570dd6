package io.safca.console.top.sample;

import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.SnapshotPoller;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.MBeanCall;
import io.safca.protocol.mbean.PoolMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A fleet's merged pools, and its nodes. Only the first sample fails if no node answers. */
public final class FleetSource implements SampleSource {
    public static final String READ_ONLY =
            "This view changes nothing: `safca fleet switch` and `fleet set` change every node.";

    private final BlockingQueue<String> news = new LinkedBlockingQueue<>();
    private final SnapshotPoller poller;
    private final Duration interval;
    private volatile @Nullable Cluster latest;

    public FleetSource(Fleet fleet, Duration interval) {
        this.poller = new SnapshotPoller(fleet, news::add);
        this.interval = interval;
    }

    @Override
    public TopSample sample() {
        Cluster cluster = latest == null ? poller.refresh().orFail() : poller.refreshEvery(interval);
        latest = cluster;
        List<String> lines = new ArrayList<>();
        news.drainTo(lines);
        return TopSample.of(cluster, lines);
    }

    @Override
    public String invoke(String pool, Consumer<PoolMXBean> call) {
        if (!MBeanCall.ofPool(call).equals(MBeanCall.ofPool(PoolMXBean::explain))) {
            throw new Failure(READ_ONLY);
        }
        return Objects.requireNonNull(latest).explain(pool);
    }

    @Override
    public void close() {
        // The fleet connects to each node anew by itself.
    }
}
