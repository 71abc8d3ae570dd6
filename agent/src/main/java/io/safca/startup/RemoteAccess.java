package io.safca.startup;

import io.safca.export.otlp.OtlpExport;
import io.safca.http.HttpStarter;
import io.safca.http.JoinStarter;
import io.safca.http.metrics.Metrics;
import io.safca.jmx.AgentComponents;
import io.safca.jmx.JmxDelay;
import io.safca.jmx.MBeanPublisher;
import io.safca.jmx.SnapshotTaker;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.Text;
import io.safca.protocol.config.HttpSettings;
import io.safca.protocol.config.JoinSettings;
import io.safca.protocol.config.Options;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.util.List;
import org.slf4j.Logger;

/** Opens JMX, and then HTTP, the link to a peer and OTLP, once that is safe. The pools are managed with or without them. */
record RemoteAccess(AgentComponents components, Options options, Instrumentation instrumentation, Logger log)
        implements Runnable {
    private static final List<String> OTLP_MODULES = List.of("java.management", "java.logging", "java.net.http");

    @Override
    public void run() {
        HttpSettings http = options.http();
        URI otlp = options.otlp();
        JoinSettings join = options.join();
        if (join != null) {
            components.standing().linkedTo("");
        }
        try {
            if (ResourceLimits.MANAGED) {
                MBeanPublisher.publish(JmxDelay.await(options.jmxDelay(), instrumentation), components, log);
                SnapshotTaker snapshots = new SnapshotTaker(components);
                if (http != null) {
                    HttpStarter.start(http, () -> Metrics.scrape(snapshots.withoutTimes()), log);
                }
                if (join != null) {
                    JoinStarter.start(join, new JoiningAgent(components), log);
                }
                if (otlp != null && hasModulesForOtlp()) {
                    OtlpExport.start(otlp, snapshots::withoutTimes, log);
                }
            } else if (http != null) {
                log.warn("Port {} stays closed: this runtime has no java.management module", http.port());
            } else if (join != null) {
                log.warn("It joins no peer: this runtime has no java.management module");
            }
            if (otlp != null && !hasModulesForOtlp()) {
                log.warn("No metrics go to OTLP: this JVM needs --add-modules {}", String.join(",", OTLP_MODULES));
            }
        } catch (Throwable e) {
            log.warn("The agent runs, but cannot be reached: {}", Text.plain(e.toString()));
        }
    }

    private static boolean hasModulesForOtlp() {
        return OTLP_MODULES.stream()
                .allMatch(name -> ModuleLayer.boot().findModule(name).isPresent());
    }
}
