package io.safca.benchmarks.thesis;

import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.RequestSummary;
import io.safca.demo.load.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** The figures of one variant. Response times are on the thesis's clock: the measured time times the speed. */
record ThesisResult(Variant variant, ThesisSetup setup, Trace trace) {
    /** The requests that were due in one sampling interval. The first after the warm-up is number 1. */
    record Interval(int number, LoadPhase.PhaseKind phase, RequestSummary statistics) {}

    static List<ThesisResult> meeting(Variant.Trouble trouble, List<ThesisResult> results) {
        return results.stream()
                .filter(result -> result.variant().trouble == trouble)
                .toList();
    }

    List<Interval> intervals() {
        List<RequestSummary> statistics = trace.perInterval(setup.interval());
        var intervals = new ArrayList<Interval>();
        for (LoadPhase phase : trace.schedule().phases()) {
            for (long left = phase.length().dividedBy(setup.interval()); left > 0; left--) {
                int index = intervals.size();
                intervals.add(
                        new Interval(index + 1 - ThesisSetup.WARMUP_INTERVALS, phase.kind(), statistics.get(index)));
            }
        }
        return intervals.subList(ThesisSetup.WARMUP_INTERVALS, intervals.size());
    }

    double meanMillis(RequestSummary statistics) {
        return statistics.meanMillis() * setup.speed();
    }

    double sendLagMillis() {
        return trace.sendLagP99Millis() * setup.speed();
    }

    /** Whether the generator ran over a tenth of a service time late, so that the figures measure the machine. */
    boolean fellBehind() {
        return trace.sendLagP99Millis() > setup.serviceTime().toMillis() / 10.0;
    }

    double worstIntervalLostPercent() {
        return intervals().stream()
                .mapToDouble(interval -> interval.statistics().lostPercent())
                .max()
                .orElseThrow();
    }

    double newThreadsPerInterval(LoadPhase.PhaseKind kind) {
        return intervals().stream()
                .filter(interval -> interval.phase() == kind)
                .mapToInt(interval -> interval.statistics().newThreads())
                .average()
                .orElseThrow();
    }

    /**
     * Intervals from the last answer before a standstill until a request got a thread again, which was one service time
     * before the next answer. Empty if the server never recovered.
     */
    OptionalDouble recoveryIntervals() {
        return trace.longestSilence().stream()
                .mapToDouble(
                        silence -> (double) silence.minus(setup.serviceTime()).toNanos()
                                / setup.interval().toNanos())
                .findAny();
    }
}
