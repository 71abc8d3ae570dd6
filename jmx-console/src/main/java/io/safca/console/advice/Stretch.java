package io.safca.console.advice;

import io.safca.console.predict.model.Delay;
import io.safca.console.record.PoolHistory;
import io.safca.console.record.RecordedSample;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** What a pool did between two of its samples. The first only gives the counts to start from. */
record Stretch(PoolHistory pool, int from, int to) {
    long began() {
        return pool.samples().get(from).time();
    }

    long ended() {
        return pool.samples().get(to).time();
    }

    long millis() {
        return Math.max(1, ended() - began());
    }

    List<RecordedSample> samples() {
        return pool.samples().subList(from + 1, to + 1);
    }

    long total(ToLongFunction<RecordedSample> counter) {
        return IntStream.rangeClosed(from + 1, to)
                .mapToLong(index -> pool.rise(index, counter))
                .sum();
    }

    double perSecond(ToLongFunction<RecordedSample> counter) {
        return 1000.0 * total(counter) / millis();
    }

    double most(ToDoubleFunction<RecordedSample> figure) {
        return samples().stream().mapToDouble(figure).max().orElse(0);
    }

    /** Over time, since samples need not be evenly spaced. */
    double mean(ToDoubleFunction<RecordedSample> figure) {
        List<RecordedSample> all = pool.samples();
        return IntStream.rangeClosed(from + 1, to)
                        .mapToDouble(i -> figure.applyAsDouble(all.get(i))
                                * (all.get(i).time() - all.get(i - 1).time()))
                        .sum()
                / millis();
    }

    /** Of the tasks that finished. */
    Optional<Delay> runTime() {
        return new PoolHistory(pool.name(), pool.samples().subList(from, to + 1)).runTime();
    }
}
