package io.safca.history;

import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.HistoryPoint;
import io.safca.protocol.state.Verdict;

/** Arithmetic on points. */
final class Points {
    private Points() {}

    static long end(HistoryPoint point) {
        return point.time() + point.millis();
    }

    /** One point from the start of {@code a} to the end of {@code b}. */
    static HistoryPoint merge(HistoryPoint a, HistoryPoint b) {
        double share = (double) b.completed() / Math.max(1, a.completed() + b.completed());
        double shift = b.runMeanMillis() - a.runMeanMillis();
        double variance = between(Math.pow(a.runDeviationMillis(), 2), Math.pow(b.runDeviationMillis(), 2), share)
                + share * (1 - share) * shift * shift;
        return new HistoryPoint(
                a.time(),
                end(b) - a.time(),
                a.submitted() + b.submitted(),
                a.completed() + b.completed(),
                a.rejected() + b.rejected(),
                Math.max(a.peakArrivalRate(), b.peakArrivalRate()),
                between(a.waitMeanMillis(), b.waitMeanMillis(), share),
                Math.max(a.waitP99Millis(), b.waitP99Millis()),
                Math.max(a.oldestWaitMillis(), b.oldestWaitMillis()),
                between(a.runMeanMillis(), b.runMeanMillis(), share),
                Math.sqrt(variance),
                Math.max(a.responseP99Millis(), b.responseP99Millis()),
                b.size(),
                Math.max(a.threads(), b.threads()),
                Math.max(a.busyThreads(), b.busyThreads()),
                Math.max(a.borrowedThreads(), b.borrowedThreads()),
                Math.max(a.queueLength(), b.queueLength()),
                Verdict.valueOf(a.verdict()).worse(Verdict.valueOf(b.verdict())).name(),
                b.architecture().equals(Architecture.HSHA.name()) ? a.architecture() : b.architecture());
    }

    static HistoryPoint later(HistoryPoint point, long millis) {
        return new HistoryPoint(
                point.time() + millis,
                point.millis(),
                point.submitted(),
                point.completed(),
                point.rejected(),
                point.peakArrivalRate(),
                point.waitMeanMillis(),
                point.waitP99Millis(),
                point.oldestWaitMillis(),
                point.runMeanMillis(),
                point.runDeviationMillis(),
                point.responseP99Millis(),
                point.size(),
                point.threads(),
                point.busyThreads(),
                point.borrowedThreads(),
                point.queueLength(),
                point.verdict(),
                point.architecture());
    }

    private static double between(double from, double to, double share) {
        return from + share * (to - from);
    }
}
