package io.safca.benchmarks.incidents.trial;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.safca.benchmarks.incidents.testbed.ServiceReading;
import io.safca.demo.figures.Percentiles;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A run, as it is saved.
 *
 * @param lastMissSeconds how long after the incident's end the last request was due that was not in time, or zero
 * @param sendLagMillis the 99th percentile of how late requests were sent, which tells whether the machine carried the load
 * @param survived whether the service's JVM ran to the end
 * @param verdicts null without the agent
 * @param readings from the start of the incident on
 */
public record IncidentResult(
        IncidentTrial trial,
        String measuredAt,
        Map<Stage, Map<ServiceEndpoint, Tally>> tallies,
        double lastMissSeconds,
        double sendLagMillis,
        boolean survived,
        @Nullable Verdicts verdicts,
        List<ServiceReading> readings) {
    static IncidentResult of(
            IncidentTrial trial,
            List<Exchange> exchanges,
            boolean survived,
            List<ServiceReading> readings,
            long startEpochMillis) {
        Map<Stage, Map<ServiceEndpoint, Tally>> tallies = new TreeMap<>();
        for (Stage stage : Stage.values()) {
            tallies.put(
                    stage,
                    exchanges.stream()
                            .filter(exchange -> exchange.request().stage() == stage)
                            .collect(groupingBy(
                                    exchange -> exchange.request().endpoint(),
                                    TreeMap::new,
                                    collectingAndThen(toList(), Tally::of))));
        }
        long end = trial.conditions().startOf(Stage.RECOVERY).toNanos();
        long lastMiss = exchanges.stream()
                .filter(exchange -> !exchange.inTime())
                .mapToLong(exchange -> exchange.request().dueNanos() - end)
                .reduce(0, Math::max);
        double[] lags = exchanges.stream()
                .filter(exchange -> exchange.request().stage() != Stage.WARM_UP)
                .mapToDouble(Exchange::sendLagMillis)
                .toArray();
        return new IncidentResult(
                trial,
                Instant.now().toString(),
                tallies,
                lastMiss / 1e9,
                Percentiles.nearestRank(lags, 99),
                survived,
                Verdicts.of(
                        readings,
                        startEpochMillis,
                        startEpochMillis
                                + trial.conditions().lengthOf(Stage.INCIDENT).toMillis()),
                readings.stream()
                        .filter(reading -> reading.epochMillis() >= startEpochMillis)
                        .toList());
    }

    public Tally tally(Stage stage, ServiceEndpoint endpoint) {
        return tallies.getOrDefault(stage, Map.of()).getOrDefault(endpoint, Tally.NONE);
    }

    /** Of all endpoints together. */
    public Tally tally(Stage stage) {
        return tallies.getOrDefault(stage, Map.of()).values().stream().reduce(Tally.NONE, Tally::plus);
    }

    public long peak(ToLongFunction<ServiceReading> figure) {
        return readings.stream().mapToLong(figure).reduce(0, Math::max);
    }
}
