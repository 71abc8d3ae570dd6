package io.safca.history;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.HistoryPoint;
import io.safca.protocol.state.Verdict;
import org.HdrHistogram.PackedHistogram;

/** Adds up the samples of about a second. */
final class OpenPoint {
    private static final int DIGITS = 2;

    /** In milliseconds on the agent's clock. */
    final long began;

    private final PackedHistogram waitMicros = new PackedHistogram(DIGITS);
    private final PackedHistogram responseMicros = new PackedHistogram(DIGITS);
    private Counts counts = Counts.NONE;
    private double waited;
    private double ran;
    private double ranSquared;
    private long oldestWait;
    private int size;
    private int threads;
    private int busy;
    private int borrowed;
    private int queued;
    private Verdict verdict = Verdict.IDLE;
    private Architecture architecture = Architecture.HSHA;

    OpenPoint(long began) {
        this.began = began;
    }

    void add(Sample sample, Gauges gauges, Verdict concluded, Architecture staffed) {
        counts = counts.plus(sample.counts());
        long weight = Math.round(sample.weight());
        for (Sample.Finished task : sample.finished()) {
            waitMicros.recordValueWithCount(Math.max(0, task.waited()) / 1000, weight);
            responseMicros.recordValueWithCount(Math.max(0, task.waited() + task.ran()) / 1000, weight);
            waited += weight * millis(task.waited());
            ran += weight * millis(task.ran());
            ranSquared += weight * millis(task.ran()) * millis(task.ran());
        }
        oldestWait = Math.max(oldestWait, sample.queue().oldestWait());
        size = sample.workers().size();
        threads = Math.max(threads, gauges.threads());
        busy = Math.max(busy, gauges.busy());
        borrowed = Math.max(borrowed, gauges.borrowed());
        queued = Math.max(queued, sample.queue().length());
        verdict = verdict.worse(concluded);
        architecture = staffed == Architecture.HSHA ? architecture : staffed;
    }

    HistoryPoint close(long end) {
        long timed = Math.max(1, waitMicros.getTotalCount());
        double runMean = ran / timed;
        return new HistoryPoint(
                began,
                end - began,
                counts.submitted(),
                counts.completed(),
                counts.rejected(),
                1000.0 * counts.submitted() / (end - began),
                waited / timed,
                waitMicros.getValueAtPercentile(99) / 1000.0,
                millis(oldestWait),
                runMean,
                Math.sqrt(Math.max(0, ranSquared / timed - runMean * runMean)),
                responseMicros.getValueAtPercentile(99) / 1000.0,
                size,
                threads,
                busy,
                borrowed,
                queued,
                verdict.name(),
                architecture.name());
    }

    private static double millis(long nanos) {
        return (double) Math.max(0, nanos) / Nanos.MILLI;
    }
}
