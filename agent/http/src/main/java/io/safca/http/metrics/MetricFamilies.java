package io.safca.http.metrics;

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
import io.safca.protocol.state.Snapshot;
import io.safca.protocol.state.Snapshot.BucketCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The metrics of one scrape, as they are gathered. Each has a series for each of its subjects. */
final class MetricFamilies {
    private final List<MetricSnapshot> families = new ArrayList<>();

    /** What a series is about. */
    record Subject<T>(Labels labels, T thing) {
        <U> Subject<U> part(String label, String value, U part) {
            return new Subject<>(labels.add(label, value), part);
        }
    }

    static double flag(boolean value) {
        return value ? 1 : 0;
    }

    <T> void counter(String name, String help, List<Subject<T>> subjects, ToDoubleFunction<T> value) {
        CounterSnapshot.Builder family = CounterSnapshot.builder().name(name).help(help);
        subjects.forEach(subject -> family.dataPoint(CounterDataPointSnapshot.builder()
                .labels(subject.labels())
                .value(value.applyAsDouble(subject.thing()))
                .build()));
        families.add(family.build());
    }

    <T> void gauge(String name, String help, List<Subject<T>> subjects, ToDoubleFunction<T> value) {
        GaugeSnapshot.Builder family = GaugeSnapshot.builder().name(name).help(help);
        subjects.forEach(subject -> family.dataPoint(GaugeDataPointSnapshot.builder()
                .labels(subject.labels())
                .value(value.applyAsDouble(subject.thing()))
                .build()));
        families.add(family.build());
    }

    /** A series for every state, so that none goes stale as the state changes. */
    <T> void states(
            String name, String help, List<Subject<T>> subjects, String label, Enum<?>[] all, Function<T, String> now) {
        List<Subject<Boolean>> series = new ArrayList<>();
        for (Subject<T> subject : subjects) {
            for (Enum<?> state : all) {
                series.add(
                        subject.part(label, state.toString(), state.toString().equals(now.apply(subject.thing()))));
            }
        }
        gauge(name, help, series, MetricFamilies::flag);
    }

    <T> void histogram(String name, String help, List<Subject<T>> subjects, Function<T, BucketCounts> value) {
        HistogramSnapshot.Builder family =
                HistogramSnapshot.builder().name(name).help(help);
        for (Subject<T> subject : subjects) {
            BucketCounts buckets = value.apply(subject.thing());
            family.dataPoint(HistogramDataPointSnapshot.builder()
                    .labels(subject.labels())
                    .classicHistogramBuckets(ClassicHistogramBuckets.of(Snapshot.BUCKET_BOUNDS, buckets.counts()))
                    .sum(buckets.sumSeconds())
                    .build());
        }
        families.add(family.build());
    }

    /** In Prometheus's text format. */
    String text() {
        return PrometheusTextFormatWriter.create().toDebugString(new MetricSnapshots(families));
    }
}
