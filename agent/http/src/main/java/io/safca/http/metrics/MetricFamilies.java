package io.safca.http.metrics;

import io.safca.protocol.state.Snapshot.BucketCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Takes the metrics one by one, each with a series for each of its subjects. Names and units are OpenTelemetry's: {@code s}, {@code By}, what is
 * counted in braces, or nothing for a flag.
 */
public interface MetricFamilies {
    /**
     * What a series is about.
     *
     * @param labels a name and a value in turn
     */
    record Subject<T>(List<String> labels, T thing) {
        static <T> Subject<T> of(T thing, String... labels) {
            return new Subject<>(List.of(labels), thing);
        }

        <U> Subject<U> part(String label, String value, U part) {
            return new Subject<>(
                    Stream.concat(labels.stream(), Stream.of(label, value)).toList(), part);
        }
    }

    static double flag(boolean value) {
        return value ? 1 : 0;
    }

    <T> void counter(String name, String unit, String help, List<Subject<T>> subjects, ToDoubleFunction<T> value);

    <T> void gauge(String name, String unit, String help, List<Subject<T>> subjects, ToDoubleFunction<T> value);

    <T> void histogram(
            String name, String unit, String help, List<Subject<T>> subjects, Function<T, BucketCounts> value);

    /** A series for every state, so that none goes stale as the state changes. */
    default <T> void states(
            String name, String help, List<Subject<T>> subjects, String label, Enum<?>[] all, Function<T, String> now) {
        List<Subject<Boolean>> series = new ArrayList<>();
        for (Subject<T> subject : subjects) {
            for (Enum<?> state : all) {
                series.add(
                        subject.part(label, state.toString(), state.toString().equals(now.apply(subject.thing()))));
            }
        }
        gauge(name, "", help, series, MetricFamilies::flag);
    }
}
