package io.safca.console.record;

import io.safca.console.predict.model.Delay;
import io.safca.protocol.settings.Architecture;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** The samples of one pool, oldest first and at least one, and what a model can learn from them. */
public record PoolHistory(String name, List<RecordedSample> samples) {
    /** Long enough that the chance clumps of a steady load do not pass for a peak. */
    static final long PEAK_MILLIS = 10_000;

    public RecordedSample last() {
        return samples.get(samples.size() - 1);
    }

    /** A pinned architecture, or else the application's own: a policy's choice of the moment says little. */
    public Architecture architecture() {
        return last().pinned() ? Architecture.named(last().architecture()) : Architecture.HSHA;
    }

    /** Tasks a second over all the samples. A single sample has the agent's own figure for its last interval. */
    public double meanRate() {
        long millis = last().time() - samples.get(0).time();
        return millis <= 0 ? last().arrivalRate() : 1000.0 * total(RecordedSample::submitted) / millis;
    }

    /** Tasks a second in the busiest ten seconds. */
    public double peakRate() {
        double peak = meanRate();
        long arrivals = 0;
        int first = 0;
        for (int i = 1; i < samples.size(); i++) {
            arrivals += rise(i, RecordedSample::submitted);
            long end = samples.get(i).time();
            while (end - samples.get(first + 1).time() >= PEAK_MILLIS) {
                arrivals -= rise(++first, RecordedSample::submitted);
            }
            long millis = end - samples.get(first).time();
            if (millis >= PEAK_MILLIS) {
                peak = Math.max(peak, 1000.0 * arrivals / millis);
            }
        }
        return peak;
    }

    /** The samples' run times, pooled by the tasks that each saw end; the last one's if none ended meanwhile. */
    public Optional<Delay> runTime() {
        double tasks = 0;
        double sum = 0;
        double squares = 0;
        for (int i = 1; i < samples.size(); i++) {
            double mean = samples.get(i).runMeanMillis();
            double deviation = samples.get(i).runDeviationMillis();
            long ended = mean > 0 ? rise(i, RecordedSample::completed) : 0;
            tasks += ended;
            sum += ended * mean;
            squares += ended * (mean * mean + deviation * deviation);
        }
        if (tasks > 0) {
            double mean = sum / tasks;
            return Optional.of(new Delay(mean, Math.sqrt(Math.max(0, squares / tasks - mean * mean))));
        }
        return last().runMeanMillis() > 0
                ? Optional.of(new Delay(last().runMeanMillis(), last().runDeviationMillis()))
                : Optional.empty();
    }

    public long total(ToLongFunction<RecordedSample> counter) {
        long total = 0;
        for (int i = 1; i < samples.size(); i++) {
            total += rise(i, counter);
        }
        return total;
    }

    /** Since the sample before. A counter that fell belongs to a new pool of the same name, and began at 0. */
    public long rise(int index, ToLongFunction<RecordedSample> counter) {
        long now = counter.applyAsLong(samples.get(index));
        long before = counter.applyAsLong(samples.get(index - 1));
        return now >= before ? now - before : now;
    }
}
