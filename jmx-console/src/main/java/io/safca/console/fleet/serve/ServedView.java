package io.safca.console.fleet.serve;

import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.SnapshotPoller;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;

/**
 * Keeps the merged view of a fleet up to date.
 *
 * <p>A peer's view covers all nodes, so if every peer refreshed it at the full pace, more peers would share no work. So one that
 * nobody reads is refreshed at a pace that costs the same for any fleet, and the first reader waits for a fresh one. The monitor
 * guards the times.
 */
public final class ServedView {
    private static final Duration READ_LATELY = Duration.ofSeconds(10);
    private static final Duration UNREAD_PACE_PER_NODE = Duration.ofMillis(200);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(8);

    private final SnapshotPoller poller;
    private final Duration interval;
    private final boolean onDemand;
    private long readAt = System.nanoTime() - READ_LATELY.toNanos();
    private long refreshedAt = System.nanoTime();
    private long refreshes;

    /** Whether the view is older than a reader expects. */
    private boolean stale;

    public ServedView(SnapshotPoller poller, Duration interval, boolean onDemand) {
        this.poller = poller;
        this.interval = interval;
        this.onDemand = onDemand;
    }

    /** Any thread calls it before it reads the view. */
    public synchronized void beforeReading() {
        readAt = System.nanoTime();
        long seen = refreshes;
        try {
            if (stale) {
                notifyAll();
                for (long end = readAt + LONGEST_WAIT.toNanos(); refreshes == seen && end - System.nanoTime() > 0; ) {
                    TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** For ever. */
    public void keepFresh(FleetBeans beans) throws InterruptedException, JMException {
        for (int nodes = 0; ; ) {
            TimeUnit.NANOSECONDS.sleep(refreshedAt + TimeUnit.NANOSECONDS.convert(interval) - System.nanoTime());
            boolean waited = awaitReader(UNREAD_PACE_PER_NODE.multipliedBy(nodes));
            refreshedAt = System.nanoTime();
            Cluster cluster = waited ? poller.refresh() : poller.refreshEvery(interval);
            beans.publish(cluster);
            nodes = cluster.size();
            synchronized (this) {
                stale = false;
                refreshes++;
                notifyAll();
            }
        }
    }

    private synchronized boolean awaitReader(Duration pace) throws InterruptedException {
        for (long left;
                onDemand
                        && System.nanoTime() - readAt >= READ_LATELY.toNanos()
                        && (left = refreshedAt + pace.toNanos() - System.nanoTime()) > 0; ) {
            stale = true;
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return stale;
    }
}
