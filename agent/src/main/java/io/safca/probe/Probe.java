package io.safca.probe;

import io.safca.model.Counts;
import org.HdrHistogram.Histogram;

/** The measurements of a pool, or of several. Counts and gauges are read as they are asked for. */
public interface Probe {
    Counts counts();

    Gauges gauges();

    /** A copy of the recent times, in microseconds. */
    Histogram histogram(Latency latency);

    /** The state of the moment; the rates are tasks a second over the last interval. */
    record Gauges(
            int queueLength, int threads, int busy, int borrowed, int stuck, double arrivalRate, double throughput) {
        static final Gauges NONE = new Gauges(0, 0, 0, 0, 0, 0, 0);

        Gauges plus(Gauges other) {
            return new Gauges(
                    queueLength + other.queueLength,
                    threads + other.threads,
                    busy + other.busy,
                    borrowed + other.borrowed,
                    stuck + other.stuck,
                    arrivalRate + other.arrivalRate,
                    throughput + other.throughput);
        }
    }
}
