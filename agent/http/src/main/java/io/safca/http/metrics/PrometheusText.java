package io.safca.http.metrics;

import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.safca.http.Body;
import io.safca.protocol.state.Snapshot;
import io.safca.protocol.state.Snapshot.BucketCounts;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Writes each metric as it comes, under the name that OpenTelemetry's collector would give it in Prometheus. */
final class PrometheusText implements MetricFamilies {
    private final PrometheusTextFormatWriter writer = PrometheusTextFormatWriter.create();
    private final OutputStream out;

    private PrometheusText(OutputStream out) {
        this.out = out;
    }

    static Body of(Consumer<MetricFamilies> metrics) {
        return out -> {
            try {
                metrics.accept(new PrometheusText(out));
            } catch (UncheckedIOException e) {
                throw new IOException(e);
            }
        };
    }

    @Override
    public <T> void counter(
            String name, String unit, String help, List<Subject<T>> subjects, ToDoubleFunction<T> value) {
        CounterSnapshot.Builder family =
                CounterSnapshot.builder().name(name(name, unit)).help(help);
        subjects.forEach(subject -> family.dataPoint(CounterDataPointSnapshot.builder()
                .labels(labels(subject))
                .value(value.applyAsDouble(subject.thing()))
                .build()));
        write(family.build());
    }

    @Override
    public <T> void gauge(String name, String unit, String help, List<Subject<T>> subjects, ToDoubleFunction<T> value) {
        GaugeSnapshot.Builder family =
                GaugeSnapshot.builder().name(name(name, unit)).help(help);
        subjects.forEach(subject -> family.dataPoint(GaugeDataPointSnapshot.builder()
                .labels(labels(subject))
                .value(value.applyAsDouble(subject.thing()))
                .build()));
        write(family.build());
    }

    @Override
    public <T> void histogram(
            String name, String unit, String help, List<Subject<T>> subjects, Function<T, BucketCounts> value) {
        HistogramSnapshot.Builder family =
                HistogramSnapshot.builder().name(name(name, unit)).help(help);
        for (Subject<T> subject : subjects) {
            BucketCounts buckets = value.apply(subject.thing());
            family.dataPoint(HistogramDataPointSnapshot.builder()
                    .labels(labels(subject))
                    .classicHistogramBuckets(ClassicHistogramBuckets.of(Snapshot.BUCKET_BOUNDS, buckets.counts()))
                    .sum(buckets.sumSeconds())
                    .build());
        }
        write(family.build());
    }

    private static String name(String name, String unit) {
        return name.replace('.', '_')
                + switch (unit) {
                    case "s" -> "_seconds";
                    case "By" -> "_bytes";
                    default -> "";
                };
    }

    private static Labels labels(Subject<?> subject) {
        return Labels.of(subject.labels().toArray(String[]::new));
    }

    private void write(MetricSnapshot family) {
        try {
            writer.write(out, MetricSnapshots.of(family), EscapingScheme.UNDERSCORE_ESCAPING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
