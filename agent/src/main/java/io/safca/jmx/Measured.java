package io.safca.jmx;

import io.safca.probe.Latency;
import io.safca.probe.Probe;

/** A probe's measurements as flat numbers, which JConsole can chart. */
abstract class Measured implements Measurements {
    private static final double MICROS_PER_MILLI = 1000;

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
        return probe().histogram(Latency.WAIT).getMean() / MICROS_PER_MILLI;
    }

    @Override
    public double getWaitP50Millis() {
        return probe().histogram(Latency.WAIT).getValueAtPercentile(50) / MICROS_PER_MILLI;
    }

    @Override
    public double getWaitP99Millis() {
        return probe().histogram(Latency.WAIT).getValueAtPercentile(99) / MICROS_PER_MILLI;
    }

    @Override
    public double getWaitMaxMillis() {
        return probe().histogram(Latency.WAIT).getMaxValue() / MICROS_PER_MILLI;
    }

    @Override
    public double getRunMeanMillis() {
        return probe().histogram(Latency.RUN).getMean() / MICROS_PER_MILLI;
    }

    @Override
    public double getRunP50Millis() {
        return probe().histogram(Latency.RUN).getValueAtPercentile(50) / MICROS_PER_MILLI;
    }

    @Override
    public double getRunP99Millis() {
        return probe().histogram(Latency.RUN).getValueAtPercentile(99) / MICROS_PER_MILLI;
    }

    @Override
    public double getRunMaxMillis() {
        return probe().histogram(Latency.RUN).getMaxValue() / MICROS_PER_MILLI;
    }

    @Override
    public double getResponseMeanMillis() {
        return probe().histogram(Latency.RESPONSE).getMean() / MICROS_PER_MILLI;
    }

    @Override
    public double getResponseP50Millis() {
        return probe().histogram(Latency.RESPONSE).getValueAtPercentile(50) / MICROS_PER_MILLI;
    }

    @Override
    public double getResponseP99Millis() {
        return probe().histogram(Latency.RESPONSE).getValueAtPercentile(99) / MICROS_PER_MILLI;
    }

    @Override
    public double getResponseMaxMillis() {
        return probe().histogram(Latency.RESPONSE).getMaxValue() / MICROS_PER_MILLI;
    }
}
