package io.safca.samples;

import org.eclipse.jetty.util.thread.MonitoredQueuedThreadPool;

/** Embedded Jetty 12, on the pool that wraps every job in order to time it. */
public final class MonitoredJettySample {
    private MonitoredJettySample() {}

    public static void main(String[] args) throws Exception {
        JettyServer.start(new MonitoredQueuedThreadPool(JettyServer.THREADS), new JettySample());
    }
}
