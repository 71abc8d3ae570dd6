package io.safca.export.otlp;

import io.opentelemetry.exporter.internal.FailedExportException;
import io.opentelemetry.exporter.otlp.internal.OtlpMetricExporterProvider;
import io.opentelemetry.sdk.autoconfigure.ResourceConfiguration;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigProperties;
import io.opentelemetry.sdk.autoconfigure.spi.internal.DefaultConfigProperties;
import io.opentelemetry.sdk.common.Clock;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.common.export.HttpResponse;
import io.opentelemetry.sdk.metrics.export.MetricExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.state.Snapshot;
import io.safca.thread.AgentThreads;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Sends the metrics at every interval, on a thread of its own. They are cumulative, so nothing is queued: what a collector misses, it has with the
 * next export. The log never quotes an exception or an answer, since either may hold a header's value.
 */
public final class OtlpExport {
    private static final Duration USUAL_INTERVAL = Duration.ofMinutes(1);
    private static final long SHORTEST_INTERVAL = 100 * Nanos.MILLI;

    private final Supplier<Snapshot> snapshots;
    private final Logger log;
    private final String collector;
    private final MetricExporter exporter;
    private final Resource resource;
    private final long interval;
    private final long since = Clock.getDefault().now() - Nanos.now();
    private boolean failing;

    private OtlpExport(URI url, ConfigProperties settings, Supplier<Snapshot> snapshots, Logger log) {
        this.snapshots = snapshots;
        this.log = log;
        this.collector = url.getScheme() + "://" + url.getRawAuthority();
        this.interval = Math.max(
                SHORTEST_INTERVAL,
                settings.getDuration("otel.metric.export.interval", USUAL_INTERVAL)
                        .toNanos());
        this.resource = resource(settings);
        this.exporter = new OtlpMetricExporterProvider().createExporter(settings);
    }

    /** Logs one line. */
    public static void start(URI url, Supplier<Snapshot> snapshots, Logger log) {
        try {
            ConfigProperties settings = DefaultConfigProperties.create(Map.of(), CollectorClient.LOADER)
                    .withOverrides(Map.of(
                            "otel.exporter.otlp.metrics.endpoint",
                            url.toString(),
                            "otel.exporter.otlp.metrics.protocol",
                            "http/protobuf"));
            if (settings.getBoolean("otel.sdk.disabled", false)) {
                log.info("No metrics go to OTLP, since OTEL_SDK_DISABLED is true");
                return;
            }
            OtlpExport export = new OtlpExport(url, settings, snapshots, log);
            log.info("Metrics go to {} by OTLP every {}", export.collector, Text.duration(export.interval));
            AgentThreads.daemon("safca-otlp", export::run).start();
        } catch (RuntimeException e) {
            log.warn(
                    "No metrics go to OTLP: an OTEL_ variable or otel. property is malformed, or names a file that cannot be used");
        }
    }

    /** The instance's id is not from SecureRandom, which would fix the JVM's security providers. */
    private static Resource resource(ConfigProperties settings) {
        SplittableRandom random = new SplittableRandom();
        return Resource.getDefault().toBuilder()
                .put("service.instance.id", new UUID(random.nextLong(), random.nextLong()).toString())
                .put("process.pid", ProcessHandle.current().pid())
                .build()
                .merge(ResourceConfiguration.createEnvironmentResource(settings));
    }

    private void run() {
        for (; ; ) {
            long next = Nanos.now() + interval;
            try {
                report(export());
            } catch (Throwable e) {
                // The heap is full, say. It must not reach the application's handler, and the next export tries again.
            }
            while (Nanos.now() < next) {
                Thread.interrupted();
                LockSupport.parkNanos(next - Nanos.now());
            }
        }
    }

    /** Returns what went wrong, or null. */
    private @Nullable String export() {
        CompletableResultCode result = exporter.export(OtlpMetrics.of(snapshots.get(), resource, since));
        if (result.getFailureThrowable() instanceof FailedExportException.HttpExportException failure) {
            HttpResponse answer = failure.getResponse();
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            return answer != null
                    ? "it answered " + answer.getStatusCode()
                    : cause.getClass().getSimpleName();
        }
        return result.isSuccess() ? null : "the exporter refused them";
    }

    private void report(@Nullable String problem) {
        if (problem != null && !failing) {
            log.warn("The OTLP collector at {} gets no metrics ({}); the agent keeps trying", collector, problem);
        } else if (problem == null && failing) {
            log.info("The OTLP collector at {} gets the metrics again", collector);
        }
        failing = problem != null;
    }
}
