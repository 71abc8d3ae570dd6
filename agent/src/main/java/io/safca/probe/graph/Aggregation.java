package io.safca.probe.graph;

import io.safca.probe.MergedProbe;
import io.safca.probe.Probe;
import io.safca.probe.graph.Reading.Input;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.definition.ProbeDefinition.Aggregator;
import io.safca.protocol.state.Counts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aggregators. */
final class Aggregation {
    /** Those that make one number of many. */
    static final Set<Aggregator> COMBINING = Set.of(Aggregator.MERGE, Aggregator.MEAN, Aggregator.MAX, Aggregator.SUM);

    /** Stacked one-per-type probes would otherwise double their values at each level. */
    private static final int MOST_VALUES = 10_000;

    private static final String AVAILABILITY = "availabilityPercent";

    private Aggregation() {}

    /**
     * Combines like values. Times are never added or averaged: but for their maximum, they come from merged histograms.
     *
     * @param total all the probe's {@code poolCount} pools, with the counts of those that have gone
     */
    static Map<String, Double> of(Aggregator aggregator, Collection<Input> inputs, Probe total, int poolCount) {
        Map<String, List<Input>> byParameter = new LinkedHashMap<>();
        for (Input input : inputs) {
            input.parameters()
                    .forEach(parameter -> byParameter
                            .computeIfAbsent(parameter, unused -> new ArrayList<>())
                            .add(input));
        }
        Map<List<Probe>, Probe> merges = new HashMap<>();
        Map<String, Double> values = new LinkedHashMap<>();
        byParameter.forEach((parameter, sources) -> {
            Measure measure = Measure.BY_NAME.get(parameter);
            List<Probe> pools =
                    sources.stream().map(Input::pool).filter(Objects::nonNull).toList();
            boolean merged = measure != null
                    && (aggregator == Aggregator.MERGE || (measure.isLatency() && aggregator != Aggregator.MAX));
            if (measure != null && merged && pools.size() == sources.size()) {
                Probe merge = merges.computeIfAbsent(
                        pools,
                        unused -> FrozenProbe.of(
                                pools.size() == poolCount ? total : new MergedProbe(pools, Counts.NONE)));
                values.put(parameter, merge.measure(measure));
            } else {
                DoubleSummaryStatistics numbers = sources.stream()
                        .mapToDouble(input -> input.get(parameter))
                        .summaryStatistics();
                boolean worst = aggregator == Aggregator.MAX || (measure != null && measure.isLatency());
                values.put(
                        parameter,
                        worst
                                ? numbers.getMax()
                                : aggregator == Aggregator.SUM ? numbers.getSum() : numbers.getAverage());
            }
        });
        return values;
    }

    /** Each child's values under {@code child/parameter}. */
    static Map<String, Double> each(Map<String, Reading> children, @Nullable String filter) {
        Map<String, Double> values = new LinkedHashMap<>();
        children.forEach((id, reading) -> reading.values().get().forEach((parameter, value) -> {
            if (values.size() < MOST_VALUES && (filter == null || ("/" + parameter).endsWith("/" + filter))) {
                values.put(id + "/" + parameter, value);
            }
        }));
        return values;
    }

    /** A path is all or nothing. Last state gives the share of children that are started, and 1 or 0 for each. */
    static Map<String, Double> states(Aggregator aggregator, Map<String, Reading> children, List<String> missing) {
        if (aggregator == Aggregator.PATH_STATE) {
            return Map.of(AVAILABILITY, stateOfPath(children.values(), missing) == ProbeState.STARTED ? 100.0 : 0.0);
        }
        Map<String, Double> each = new LinkedHashMap<>();
        children.forEach((id, reading) -> each.put(id + "/started", reading.state() == ProbeState.STARTED ? 1.0 : 0.0));
        missing.forEach(id -> each.put(id + "/started", 0.0));
        Map<String, Double> values = new LinkedHashMap<>();
        values.put(
                AVAILABILITY,
                each.values().stream()
                        .mapToDouble(started -> 100 * started)
                        .average()
                        .orElse(0));
        values.putAll(each);
        return values;
    }

    static ProbeState stateOfPath(Collection<Reading> children, List<String> missing) {
        return Stream.concat(
                        children.stream().map(Reading::state), missing.stream().map(id -> ProbeState.MISSING))
                .min(Comparator.naturalOrder())
                .map(worst -> worst == ProbeState.TERMINATED ? ProbeState.STOPPED : worst)
                .orElse(ProbeState.MISSING);
    }
}
