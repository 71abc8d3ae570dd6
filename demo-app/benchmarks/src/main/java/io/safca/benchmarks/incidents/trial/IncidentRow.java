package io.safca.benchmarks.incidents.trial;

import static io.safca.benchmarks.incidents.trial.ServiceEndpoint.COMPUTE;
import static io.safca.benchmarks.incidents.trial.ServiceEndpoint.FAST;
import static io.safca.benchmarks.incidents.trial.ServiceEndpoint.PARTNER;
import static io.safca.benchmarks.incidents.trial.ServiceEndpoint.QUERY;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What goes wrong. The database and the CPU each carry 100 requests a second, and 50 calls at once to the partner carry 250. */
public enum IncidentRow {
    SLOW_PARTNER(Dependency.PARTNER),
    LOCKED_TABLE(Dependency.DATABASE),
    OVERLOADED_DATABASE(Dependency.DATABASE),
    OVERLOADED_CPU(Dependency.CPU),
    REFUSING_PARTNER(Dependency.PARTNER),
    MIXED_BURST(Dependency.PARTNER);

    private final Dependency dependency;

    IncidentRow(Dependency dependency) {
        this.dependency = dependency;
    }

    public Dependency dependency() {
        return dependency;
    }

    public List<ServiceEndpoint> endpoints() {
        return Stream.of(ServiceEndpoint.values())
                .filter(endpoint -> endpoint != COMPUTE || this == OVERLOADED_CPU)
                .toList();
    }

    /** Requests a second. */
    int rate(ServiceEndpoint endpoint, Stage stage) {
        int calm = switch (endpoint) {
            case FAST -> 100;
            case QUERY -> 50;
            case PARTNER -> 30;
            case COMPUTE -> 10;
            case LIVENESS -> 5;
        };
        return stage == Stage.INCIDENT ? raisedRates().getOrDefault(endpoint, calm) : calm;
    }

    private Map<ServiceEndpoint, Integer> raisedRates() {
        return switch (this) {
            case SLOW_PARTNER, LOCKED_TABLE -> Map.of();
            case OVERLOADED_DATABASE -> Map.of(QUERY, 200);
            case OVERLOADED_CPU -> Map.of(COMPUTE, 200);
            case REFUSING_PARTNER -> Map.of(PARTNER, 375);
            case MIXED_BURST -> Map.of(FAST, 300, QUERY, 80, PARTNER, 300);
        };
    }

    /** How many the partner serves at once. The bare service, with its 50 threads, is never refused. */
    int partnerCallers() {
        return this == REFUSING_PARTNER ? 50 : Integer.MAX_VALUE;
    }

    /**
     * The sizes that someone who knew this incident would choose. An endpoint that gains from more callers gets all the threads
     * that the others can spare, and the rest get enough to keep their dependency busy.
     */
    Map<ServiceEndpoint, Integer> bulkheads() {
        int partner = switch (this) {
            case REFUSING_PARTNER -> 43;
            case MIXED_BURST -> 40;
            default -> 20;
        };
        return Map.of(QUERY, 20, PARTNER, partner, COMPUTE, 8);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
