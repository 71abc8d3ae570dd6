package io.safca.http.metrics;

import static io.safca.http.metrics.MetricFamilies.flag;

import io.safca.http.metrics.MetricFamilies.Subject;
import io.safca.protocol.state.EndpointReport;
import io.safca.protocol.state.Snapshot.PoolState;
import java.util.List;

/** The metrics of the pools' endpoints. */
final class EndpointMetrics {
    private EndpointMetrics() {}

    static void add(MetricFamilies families, List<Subject<PoolState>> pools) {
        List<Subject<EndpointReport>> endpoints = pools.stream()
                .flatMap(pool ->
                        pool.thing().endpoints().stream().map(each -> pool.part("endpoint", each.route(), each)))
                .toList();
        families.counter(
                "safca.endpoint.requests",
                "{request}",
                "Requests that have reached the server's hook.",
                endpoints,
                EndpointReport::requests);
        families.counter(
                "safca.endpoint.failures",
                "{request}",
                "Requests that the application answered with 5xx, 408, 409, 423 or 429.",
                endpoints,
                EndpointReport::failures);
        families.counter(
                "safca.endpoint.late_requests",
                "{request}",
                "Requests that could no longer meet the deadline.",
                endpoints,
                EndpointReport::late);
        families.counter(
                "safca.endpoint.refused_requests",
                "{request}",
                "Late requests that the agent answered with 503.",
                endpoints,
                EndpointReport::refused);
        families.gauge(
                "safca.endpoint.running_requests",
                "{request}",
                "Requests that are in the application.",
                endpoints,
                EndpointReport::running);
        families.gauge(
                "safca.endpoint.held_requests",
                "{request}",
                "Requests that wait at the hook.",
                endpoints,
                EndpointReport::held);
        families.gauge(
                "safca.endpoint.limit_requests",
                "{request}",
                "How many requests may run at once; 0 for no limit.",
                endpoints,
                EndpointReport::limit);
        families.gauge(
                "safca.endpoint.slow",
                "",
                "1 while the endpoint is slow or has stalled.",
                endpoints,
                it -> flag(!it.state().equals("NORMAL")));
        families.gauge(
                "safca.endpoint.response.p50",
                "s",
                "The median time from arrival to end, over the last 15 to 30 s.",
                endpoints,
                it -> it.responseP50Millis() / 1000);
        families.gauge(
                "safca.endpoint.response.p99",
                "s",
                "The 99th percentile of the time from arrival to end.",
                endpoints,
                it -> it.responseP99Millis() / 1000);
    }
}
