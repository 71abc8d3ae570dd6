package io.safca.export.otlp;

import static io.opentelemetry.sdk.metrics.data.AggregationTemporality.CUMULATIVE;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.sdk.common.Clock;
import io.opentelemetry.sdk.common.InstrumentationScopeInfo;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.GaugeData;
import io.opentelemetry.sdk.metrics.data.HistogramData;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.SumData;
import io.opentelemetry.sdk.metrics.internal.data.ImmutableMetricData;
import io.opentelemetry.sdk.resources.Resource;
import io.safca.http.metrics.MetricFamilies;
import io.safca.http.metrics.Metrics;
import io.safca.protocol.state.Snapshot;
import io.safca.protocol.state.Snapshot.BucketCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The metrics of one snapshot, as OpenTelemetry's SDK holds them. Its instruments would not do, since none takes a finished histogram. */
final class OtlpMetrics implements MetricFamilies {
    /** OTLP leaves out the last bound, which is infinite. */
    private static final List<Double> BOUNDS = Snapshot.BUCKET_BOUNDS.subList(0, Snapshot.BUCKET_BOUNDS.size() - 1);

    private final List<MetricData> metrics = new ArrayList<>();
    private final long now = Clock.getDefault().now();
    private final long since;
    private final Resource resource;
    private final InstrumentationScopeInfo scope;

    private OtlpMetrics(Resource resource, String version, long since) {
        this.resource = resource;
        this.scope =
                InstrumentationScopeInfo.builder("io.safca").setVersion(version).build();
        this.since = since;
    }

    /** {@code since} is when the counts began, in nanoseconds since the epoch. */
    static List<MetricData> of(Snapshot snapshot, Resource resource, long since) {
        OtlpMetrics families = new OtlpMetrics(resource, snapshot.version(), since);
        Metrics.add(families, snapshot);
        return families.metrics.stream().filter(metric -> !metric.isEmpty()).toList();
    }

    @Override
    public <T> void counter(
            String name, String unit, String help, List<Subject<T>> subjects, ToDoubleFunction<T> value) {
        SumData<DoublePointData> sum =
                SumData.createDoubleSumData(/* isMonotonic= */ true, CUMULATIVE, points(subjects, value));
        metrics.add(ImmutableMetricData.createDoubleSum(resource, scope, name, help, unit, sum));
    }

    @Override
    public <T> void gauge(String name, String unit, String help, List<Subject<T>> subjects, ToDoubleFunction<T> value) {
        GaugeData<DoublePointData> gauge = GaugeData.createDoubleGaugeData(points(subjects, value));
        metrics.add(ImmutableMetricData.createDoubleGauge(resource, scope, name, help, unit, gauge));
    }

    @Override
    public <T> void histogram(
            String name, String unit, String help, List<Subject<T>> subjects, Function<T, BucketCounts> value) {
        List<HistogramPointData> points = new ArrayList<>();
        for (Subject<T> subject : subjects) {
            BucketCounts buckets = value.apply(subject.thing());
            points.add(HistogramPointData.create(
                    since,
                    now,
                    attributes(subject),
                    buckets.sumSeconds(),
                    false,
                    0,
                    false,
                    0,
                    BOUNDS,
                    buckets.counts()));
        }
        metrics.add(ImmutableMetricData.createDoubleHistogram(
                resource, scope, name, help, unit, HistogramData.create(CUMULATIVE, points)));
    }

    private <T> List<DoublePointData> points(List<Subject<T>> subjects, ToDoubleFunction<T> value) {
        return subjects.stream()
                .map(subject -> DoublePointData.create(
                        since, now, attributes(subject), value.applyAsDouble(subject.thing()), List.of()))
                .toList();
    }

    private static Attributes attributes(Subject<?> subject) {
        AttributesBuilder attributes = Attributes.builder();
        for (int i = 0; i < subject.labels().size(); i += 2) {
            attributes.put(subject.labels().get(i), subject.labels().get(i + 1));
        }
        return attributes.build();
    }
}
