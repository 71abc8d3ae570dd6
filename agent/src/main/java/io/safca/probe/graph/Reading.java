package io.safca.probe.graph;

import io.safca.probe.Probe;
import io.safca.protocol.definition.Measure;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a probe shows, and passes up.
 *
 * @param total the measurements of the pools below it
 * @param pools those pools, by the node that reads each, so that one which is reached twice counts once
 * @param inputs what its aggregator was given, after its filter; a parent of the same kind takes these in its place
 * @param values the aggregator's result, after the filter. They are worked out when they are asked for.
 */
public record Reading(
        ProbeState state,
        Probe total,
        Map<ProbeNode, Probe> pools,
        Map<ProbeNode, Input> inputs,
        Supplier<Map<String, Double>> values) {

    /** The named numbers from one source: a pool's measures, or else the given ones. */
    record Input(Collection<String> parameters, @Nullable Probe pool, Map<String, Double> numbers) {
        static Input of(Probe pool) {
            return new Input(Measure.BY_NAME.keySet(), pool, Map.of());
        }

        static Input of(Map<String, Double> numbers) {
            return new Input(numbers.keySet(), null, numbers);
        }

        double get(String parameter) {
            return pool == null
                    ? Objects.requireNonNull(numbers.get(parameter))
                    : pool.measure(Objects.requireNonNull(Measure.BY_NAME.get(parameter)));
        }

        Input only(@Nullable String filter) {
            return filter == null
                    ? this
                    : new Input(parameters.contains(filter) ? List.of(filter) : List.of(), pool, numbers);
        }
    }

    /** The number to chart: the only one, or the chief one of a probe that has no pool. NaN if there is no such. */
    public double value() {
        Map<String, Double> all = values.get();
        return all.size() == 1 || (!all.isEmpty() && !all.keySet().containsAll(Measure.BY_NAME.keySet()))
                ? all.values().iterator().next()
                : Double.NaN;
    }

    /** With no values, and with only the counts of its pools. */
    Reading emptied(ProbeState next) {
        Map<ProbeNode, Probe> counted = new LinkedHashMap<>();
        pools.forEach((node, pool) -> counted.put(node, FrozenProbe.countsOf(pool)));
        return new Reading(next, FrozenProbe.countsOf(total), counted, Map.of(), Map::of);
    }

    Reading in(ProbeState next) {
        return new Reading(next, total, pools, inputs, values);
    }
}
