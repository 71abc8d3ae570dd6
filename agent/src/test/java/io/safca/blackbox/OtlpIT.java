package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.AggregationTemporality;
import io.opentelemetry.proto.metrics.v1.HistogramDataPoint;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import io.opentelemetry.proto.metrics.v1.ResourceMetrics;
import io.safca.blackbox.programs.LateTrustStore;
import io.safca.blackbox.programs.ManyPools;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Project;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar, against a collector that decodes with OpenTelemetry's own definition of the protocol. */
class OtlpIT {
    private static final String SECRET = "sesame";
    private static final String OFTEN = "-Dotel.metric.export.interval=200";
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final HttpServer collector = HttpServer.create(LOOPBACK, 0);
    private final AtomicInteger posts = new AtomicInteger();
    private volatile CountDownLatch answering = new CountDownLatch(0);
    private volatile int status = 200;
    private volatile String authorization = "";
    private volatile ResourceMetrics latest = ResourceMetrics.getDefaultInstance();

    OtlpIT() throws IOException {
        collector.createContext("/v1/metrics", this::receive);
        collector.start();
    }

    @AfterEach
    void stop() {
        answering.countDown();
        collector.stop(0);
    }

    @Test
    void theCollectorGetsThePoolsMetricsAsTheStandardVariablesSay() throws Exception {
        ProcessBuilder command = application(url());
        command.environment()
                .putAll(Map.of(
                        "OTEL_SERVICE_NAME", "shop",
                        "OTEL_RESOURCE_ATTRIBUTES", "deployment.environment.name=test",
                        "OTEL_EXPORTER_OTLP_COMPRESSION", "gzip",
                        "OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"));
        try (ChildProcess jvm = ChildProcess.start(command)) {
            await().until(() -> find("safca.pool.task.run")
                    .filter(run -> run.getHistogram().getDataPoints(0).getCount() == 1)
                    .isPresent());
            int seen = posts.get();
            await().until(() -> posts.get() > seen);

            Metric completed = find("safca.pool.tasks.completed").orElseThrow();
            assertThat(completed.getUnit()).isEqualTo("{task}");
            assertThat(completed.getSum().getIsMonotonic()).isTrue();
            assertThat(completed.getSum().getAggregationTemporality())
                    .isEqualTo(AggregationTemporality.AGGREGATION_TEMPORALITY_CUMULATIVE);
            assertThat(completed.getSum().getDataPointsList())
                    .as("the exporter's own pools are not watched")
                    .hasSize(1);
            NumberDataPoint point = completed.getSum().getDataPoints(0);
            assertThat(point.getAsDouble()).isEqualTo(1);
            assertThat(point.getStartTimeUnixNano()).isPositive().isLessThan(point.getTimeUnixNano());
            assertThat(texts(point.getAttributesList())).isEqualTo(Map.of("pool", "tenant"));
            Metric run = find("safca.pool.task.run").orElseThrow();
            HistogramDataPoint times = run.getHistogram().getDataPoints(0);
            assertThat(run.getUnit()).isEqualTo("s");
            assertThat(times.getExplicitBoundsList())
                    .hasSize(times.getBucketCountsCount() - 1)
                    .endsWith(60.0);
            assertThat(find("safca.pool.size_threads")
                            .orElseThrow()
                            .getGauge()
                            .getDataPoints(0)
                            .getAsDouble())
                    .isEqualTo(2);
            assertThat(texts(latest.getResource().getAttributesList()))
                    .containsEntry("service.name", "shop")
                    .containsEntry("deployment.environment.name", "test")
                    .containsEntry("telemetry.sdk.name", "opentelemetry")
                    .containsKey("service.instance.id");
            assertThat(authorization).isEqualTo("Bearer " + SECRET);
            assertThat(jvm.err())
                    .contains("Metrics go to " + url() + " by OTLP every 200 ms")
                    .doesNotContain("listens");
            jvm.assertEnds();
        }
    }

    @Test
    void aCollectorThatRefusesOrHangsCostsOneLineAndHoldsNothingUp() throws Exception {
        status = 401;
        try (ChildProcess jvm = ChildProcess.start(application(url() + "/v1/metrics"))) {
            await().until(() -> posts.get() >= 3);
            status = 200;
            jvm.awaitOutput("gets the metrics again");
            assertThat(jvm.err()).containsOnlyOnce("gets no metrics").doesNotContain(SECRET);

            answering = new CountDownLatch(1);
            await().until(() -> status == 0);
            jvm.assertEnds();
        }
    }

    @Test
    void aMalformedHeaderIsNotLogged() throws Exception {
        ProcessBuilder command = application(url());
        command.environment().put("OTEL_EXPORTER_OTLP_HEADERS", SECRET);
        try (ChildProcess jvm = ChildProcess.start(command)) {
            jvm.awaitOutput("No metrics go to OTLP");
            jvm.assertEnds();
            assertThat(jvm.err()).doesNotContain(SECRET);
        }
    }

    @Test
    void theApplicationCanStillChooseItsTrustStore(@TempDir Path folder) throws Exception {
        TestCertificate keys = TestCertificate.make(folder);
        HttpsServer partner = HttpsServer.create(LOOPBACK, 0);
        partner.setHttpsConfigurator(new HttpsConfigurator(keys.context()));
        partner.start();
        try (ChildProcess jvm = ChildProcess.start(program(
                LateTrustStore.class,
                Project.agent("jmx-delay=0s,otlp=" + url()),
                OFTEN,
                "-Dport=" + partner.getAddress().getPort(),
                "-Dstore=" + keys.file(),
                "-Dpassword=" + TestCertificate.PASSWORD))) {
            await().until(() -> posts.get() > 0);
            jvm.assertEnds();
        } finally {
            partner.stop(0);
        }
    }

    @Test
    void withoutTheOptionNothingOfOpenTelemetryIsLoaded() throws Exception {
        try (ChildProcess jvm = ChildProcess.start(
                program(ManyPools.class, Project.agent("jmx-delay=0s,port=0"), "-Dpools=1", "-verbose:class"))) {
            await().until(() -> jvm.err().contains("Jolokia listens"));
            jvm.assertEnds();
            assertThat(jvm.out()).contains("SnapshotTaker").doesNotContain("opentelemetry", "export.otlp");
        }
    }

    private String url() {
        return "http://127.0.0.1:" + collector.getAddress().getPort();
    }

    private static ProcessBuilder application(String url) {
        ProcessBuilder command =
                program(ManyPools.class, Project.agent("jmx-delay=0s,otlp=" + url), "-Dpools=1", OFTEN);
        command.environment().put("OTEL_EXPORTER_OTLP_HEADERS", "Authorization=Bearer%20" + SECRET);
        return command;
    }

    /** A refusal quotes the credential, as some gateways do. The status is 0 while the collector hangs. */
    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            InputStream body = exchange.getRequestBody();
            boolean compressed = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
            authorization = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
            latest = ExportMetricsServiceRequest.parseFrom(compressed ? new GZIPInputStream(body) : body)
                    .getResourceMetrics(0);
            int answer = status;
            posts.incrementAndGet();
            if (answering.getCount() > 0) {
                status = 0;
                answering.await();
            }
            exchange.sendResponseHeaders(answer, 0);
            exchange.getResponseBody().write((answer == 200 ? "" : authorization).getBytes(UTF_8));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Optional<Metric> find(String name) {
        return latest.getScopeMetricsList().stream()
                .flatMap(scope -> scope.getMetricsList().stream())
                .filter(metric -> metric.getName().equals(name))
                .findFirst();
    }

    private static Map<String, String> texts(List<KeyValue> attributes) {
        return attributes.stream()
                .collect(Collectors.toMap(
                        KeyValue::getKey, each -> each.getValue().getStringValue()));
    }
}
