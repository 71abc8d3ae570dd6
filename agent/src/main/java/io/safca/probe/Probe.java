package io.safca.probe;

import io.safca.probe.histogram.Latency;
import io.safca.probe.histogram.RecentHistogram;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import org.HdrHistogram.Histogram;

/** The measurements of a pool, or of several. Counts and gauges are read as they are asked for. */
public interface Probe {
    Counts counts();

    Gauges gauges();

    /** A copy of the recent times, in microseconds. */
    default Histogram histogram(Latency latency) {
        Histogram total = RecentHistogram.empty();
        addTo(total, latency);
        return total;
    }

    void addTo(Histogram total, Latency latency);

    default double measure(Measure measure) {
        return switch (measure) {
            case SUBMITTED -> (double) counts().submitted();
            case COMPLETED -> (double) counts().completed();
            case REJECTED -> (double) counts().rejected();
            case THREADS_CREATED -> (double) counts().threadsCreated();
            case QUEUE_LENGTH -> gauges().queueLength();
            case THREADS -> gauges().threads();
            case BUSY_THREADS -> gauges().busy();
            case BORROWED_THREADS -> gauges().borrowed();
            case STUCK_THREADS -> gauges().stuck();
            case ARRIVAL_RATE -> gauges().arrivalRate();
            case THROUGHPUT -> gauges().throughput();
            case WAIT_MEAN_MILLIS -> histogram(Latency.WAIT).getMean() / 1000;
            case WAIT_P50_MILLIS -> histogram(Latency.WAIT).getValueAtPercentile(50) / 1000.0;
            case WAIT_P99_MILLIS -> histogram(Latency.WAIT).getValueAtPercentile(99) / 1000.0;
            case WAIT_MAX_MILLIS -> histogram(Latency.WAIT).getMaxValue() / 1000.0;
            case RUN_MEAN_MILLIS -> histogram(Latency.RUN).getMean() / 1000;
            case RUN_DEVIATION_MILLIS -> histogram(Latency.RUN).getStdDeviation() / 1000;
            case RUN_P50_MILLIS -> histogram(Latency.RUN).getValueAtPercentile(50) / 1000.0;
            case RUN_P99_MILLIS -> histogram(Latency.RUN).getValueAtPercentile(99) / 1000.0;
            case RUN_MAX_MILLIS -> histogram(Latency.RUN).getMaxValue() / 1000.0;
            case RESPONSE_MEAN_MILLIS -> histogram(Latency.RESPONSE).getMean() / 1000;
            case RESPONSE_P50_MILLIS -> histogram(Latency.RESPONSE).getValueAtPercentile(50) / 1000.0;
            case RESPONSE_P99_MILLIS -> histogram(Latency.RESPONSE).getValueAtPercentile(99) / 1000.0;
            case RESPONSE_MAX_MILLIS -> histogram(Latency.RESPONSE).getMaxValue() / 1000.0;
        };
    }
}
