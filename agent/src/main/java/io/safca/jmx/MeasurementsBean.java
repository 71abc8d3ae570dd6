package io.safca.jmx;

import io.safca.probe.Probe;
import io.safca.protocol.definition.Measure;
import io.safca.protocol.mbean.Measurements;

/** A probe's measurements as flat numbers, which JConsole can chart. */
abstract class MeasurementsBean implements Measurements {
    abstract Probe probe();

    @Override
    public long getSubmitted() {
        return probe().counts().submitted();
    }

    @Override
    public long getCompleted() {
        return probe().counts().completed();
    }

    @Override
    public long getRejected() {
        return probe().counts().rejected();
    }

    @Override
    public long getThreadsCreated() {
        return probe().counts().threadsCreated();
    }

    @Override
    public int getQueueLength() {
        return probe().gauges().queueLength();
    }

    @Override
    public int getThreads() {
        return probe().gauges().threads();
    }

    @Override
    public int getBusyThreads() {
        return probe().gauges().busy();
    }

    @Override
    public int getBorrowedThreads() {
        return probe().gauges().borrowed();
    }

    @Override
    public int getStuckThreads() {
        return probe().gauges().stuck();
    }

    @Override
    public double getArrivalRate() {
        return probe().gauges().arrivalRate();
    }

    @Override
    public double getThroughput() {
        return probe().gauges().throughput();
    }

    @Override
    public double getWaitMeanMillis() {
        return probe().measure(Measure.WAIT_MEAN_MILLIS);
    }

    @Override
    public double getWaitP50Millis() {
        return probe().measure(Measure.WAIT_P50_MILLIS);
    }

    @Override
    public double getWaitP99Millis() {
        return probe().measure(Measure.WAIT_P99_MILLIS);
    }

    @Override
    public double getWaitMaxMillis() {
        return probe().measure(Measure.WAIT_MAX_MILLIS);
    }

    @Override
    public double getRunMeanMillis() {
        return probe().measure(Measure.RUN_MEAN_MILLIS);
    }

    @Override
    public double getRunDeviationMillis() {
        return probe().measure(Measure.RUN_DEVIATION_MILLIS);
    }

    @Override
    public double getRunP50Millis() {
        return probe().measure(Measure.RUN_P50_MILLIS);
    }

    @Override
    public double getRunP99Millis() {
        return probe().measure(Measure.RUN_P99_MILLIS);
    }

    @Override
    public double getRunMaxMillis() {
        return probe().measure(Measure.RUN_MAX_MILLIS);
    }

    @Override
    public double getResponseMeanMillis() {
        return probe().measure(Measure.RESPONSE_MEAN_MILLIS);
    }

    @Override
    public double getResponseP50Millis() {
        return probe().measure(Measure.RESPONSE_P50_MILLIS);
    }

    @Override
    public double getResponseP99Millis() {
        return probe().measure(Measure.RESPONSE_P99_MILLIS);
    }

    @Override
    public double getResponseMaxMillis() {
        return probe().measure(Measure.RESPONSE_MAX_MILLIS);
    }
}
