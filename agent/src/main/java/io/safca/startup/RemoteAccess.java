package io.safca.startup;

import io.safca.http.HttpStarter;
import io.safca.http.metrics.Metrics;
import io.safca.jmx.AgentComponents;
import io.safca.jmx.JmxDelay;
import io.safca.jmx.MBeanPublisher;
import io.safca.jmx.SnapshotTaker;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.Text;
import io.safca.protocol.config.HttpSettings;
import io.safca.protocol.config.Options;
import java.lang.instrument.Instrumentation;
import org.slf4j.Logger;

/** Opens JMX, and then HTTP, once that is safe. The pools are managed with or without them. */
record RemoteAccess(AgentComponents components, Options options, Instrumentation instrumentation, Logger log)
        implements Runnable {
    @Override
    public void run() {
        HttpSettings http = options.http();
        try {
            if (ResourceLimits.MANAGED) {
                MBeanPublisher.publish(JmxDelay.await(options.jmxDelay(), instrumentation), components, log);
                if (http != null) {
                    SnapshotTaker snapshots = new SnapshotTaker(components);
                    HttpStarter.start(http, () -> Metrics.scrape(snapshots.withoutTimes()), log);
                }
            } else if (http != null) {
                log.warn("Port {} stays closed: this runtime has no java.management module", http.port());
            }
        } catch (Throwable e) {
            log.warn("The agent runs, but cannot be reached: {}", Text.plain(e.toString()));
        }
    }
}
