package io.safca.console.advice;

import io.safca.console.predict.model.Delay;
import io.safca.console.record.PoolHistory;
import io.safca.console.record.RecordedSample;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch in which a pool's own threads were too few, and the threads that it would have taken: the arrival rate times the run time.
 *
 * <p>The obvious figures understate both. Throughput is only what the pool could do. The mean of the finished tasks is mostly that of the
 * quick ones before and after, since few slow ones finish. So the run time comes from Little's law, as busy workers over completions, in the
 * few seconds that needed most. That holds only once the workers have been through several tasks each.
 */
record Overload(Stretch stretch) {
    private static final Set<String> NOT_OVERLOADED =
            Set.of(Verdict.IDLE.name(), Verdict.HEALTHY.name(), Verdict.UNKNOWN.name());

    /** A longer sample may have calm in it, or both a slowdown and its end. */
    private static final long FINE_MILLIS = 2500;

    private static final long WINDOW_MILLIS = 3000;

    /** Tasks that start together end together, so a window's count may be out by one for each worker. */
    private static final int TASKS_FOR_EACH_WORKER = 3;

    /** Two estimates that are this close agree. */
    private static final double AGREEMENT = 1.25;

    /** Leaves out a clump that the queue absorbed. */
    static List<Overload> in(PoolHistory pool) {
        List<Overload> found = new ArrayList<>();
        int last = pool.samples().size() - 1;
        for (int from = 0; from < last; from++) {
            int to = from;
            while (to < last && isOverloaded(pool, to + 1)) {
                to++;
            }
            Overload overload = new Overload(new Stretch(pool, from, to));
            if (to > from && overload.matters()) {
                found.add(overload);
            }
            from = to;
        }
        return found;
    }

    private static boolean isOverloaded(PoolHistory pool, int index) {
        RecordedSample sample = pool.samples().get(index);
        return !NOT_OVERLOADED.contains(sample.verdict())
                && sample.queueLength() + sample.borrowedThreads() + pool.rise(index, RecordedSample::rejected) > 0;
    }

    private boolean matters() {
        return stretch.total(RecordedSample::rejected) > 0
                || share(Verdict.FAULTY) > 0
                || 2 * stretch.most(sample -> sample.queueLength() + sample.borrowedThreads())
                        > stretch.most(RecordedSample::size);
    }

    /** In tasks that found no resident. */
    double harm() {
        return stretch.total(RecordedSample::rejected)
                + stretch.most(sample -> sample.queueLength() + sample.borrowedThreads());
    }

    /** Of its time. */
    double share(Verdict verdict) {
        return stretch.mean(sample -> sample.verdict().equals(verdict.name()) ? 1 : 0);
    }

    /** Whether it may have begun later or ended sooner than its samples say. */
    boolean isCoarse() {
        return !isFine(stretch.from() + 1) || !isFine(stretch.to());
    }

    /** The agent keeps an incident's figures for longer than it keeps fine samples. */
    Need need(Optional<Incident> incident) {
        int from = stretch.from() + (isFine(stretch.from() + 1) ? 0 : 1);
        int to = stretch.to() - (isFine(stretch.to()) ? 0 : 1);
        if (from < to && showsTheLoad(from, to)) {
            return needWithin(from, to);
        }
        return incident.<Need>map(this::needOfBurst).orElse(Need.Unknown.TOO_COARSE);
    }

    /** Not if the harm was mostly done before, and the rest is its draining; nor if a long sample has calm in it. */
    private boolean showsTheLoad(int from, int to) {
        PoolHistory pool = stretch.pool();
        return 2 * new Overload(new Stretch(pool, stretch.from(), from)).harm() <= harm()
                && IntStream.rangeClosed(from + 1, to).allMatch(index -> {
                    Stretch one = new Stretch(pool, index - 1, index);
                    return isFine(index) || runMillis(one) <= AGREEMENT * one.most(RecordedSample::runMeanMillis);
                });
    }

    /** An incident's mean run time is that of its peak only if the tasks never slowed. Null otherwise. */
    private Need.@Nullable Known needOfBurst(Incident incident) {
        Incident.Load load = incident.load();
        Delay finished = stretch.runTime().orElse(null);
        if (finished == null || incident.verdict() != Verdict.SATURATED) {
            return null;
        }
        boolean steady = load.usualRunSeconds() > 0
                ? load.meanRunSeconds() <= AGREEMENT * load.usualRunSeconds()
                : finished.deviation() <= finished.mean();
        Delay run = new Delay(Math.max(finished.mean(), 1000 * load.meanRunSeconds()), finished.deviation());
        Need.Known known = new Need.Known(stretch, load.peakArrivalRate(), run, true);
        return steady && known.load().demand() > AGREEMENT * load.size() ? known : null;
    }

    private Need needWithin(int from, int to) {
        List<Stretch> windows = new ArrayList<>();
        double unmeasured = 0;
        for (int start = from; start < to; start++) {
            Stretch window = window(start, to);
            if (!hasEnoughTasks(window)) {
                unmeasured = Math.max(unmeasured, window.millis() < FINE_MILLIS ? 0 : leastDemand(window));
                // Those that start within it would show less, and a long hang would have very many.
                start = window.to() - 1;
            } else if (window.millis() >= FINE_MILLIS || start == from) {
                windows.add(window);
            }
        }
        Stretch peak = windows.stream()
                .max(Comparator.comparingDouble(each -> each.perSecond(RecordedSample::submitted) * runMillis(each)))
                .orElse(null);
        Need.Known known = peak == null ? null : measure(peak);
        if (known == null || unmeasured > AGREEMENT * known.load().demand()) {
            return Need.Unknown.UNFINISHED;
        }
        return callersWait(known) ? Need.Unknown.CALLERS_WAIT : known;
    }

    private boolean isFine(int index) {
        return new Stretch(stretch.pool(), index - 1, index).millis() <= FINE_MILLIS;
    }

    /** It stops short of a leap in throughput, which is a recovery that drains the queue. */
    private Stretch window(int start, int last) {
        Stretch window = new Stretch(stretch.pool(), start, start + 1);
        while (window.to() < last && (window.millis() < WINDOW_MILLIS || !hasEnoughTasks(window))) {
            Stretch next = new Stretch(stretch.pool(), window.to(), window.to() + 1);
            if (hasEnoughTasks(next)
                    && next.perSecond(RecordedSample::completed) > 4 * window.perSecond(RecordedSample::completed)) {
                break;
            }
            window = new Stretch(stretch.pool(), start, next.to());
        }
        return window;
    }

    private static boolean hasEnoughTasks(Stretch window) {
        return window.total(RecordedSample::completed)
                >= TASKS_FOR_EACH_WORKER * Math.max(1, window.mean(RecordedSample::busyThreads));
    }

    private static double runMillis(Stretch window) {
        return 1000 * window.mean(RecordedSample::busyThreads) / window.perSecond(RecordedSample::completed);
    }

    /** As if every running task had been about to finish. */
    private static double leastDemand(Stretch window) {
        double busy = window.mean(RecordedSample::busyThreads);
        return window.total(RecordedSample::submitted)
                * busy
                / Math.max(1, window.total(RecordedSample::completed) + busy);
    }

    /** Null if no finished task was ever that slow: then the time goes to workers that are stuck, and whose number may grow without end. */
    private Need.@Nullable Known measure(Stretch peak) {
        double run = runMillis(peak);
        double rate = peak.perSecond(RecordedSample::submitted);
        Delay finished = peak.runTime().orElse(null);
        if (finished == null
                || rate == 0
                || run > 2 * stretch.most(sample -> sample.runMeanMillis() + 3 * sample.runDeviationMillis())) {
            return null;
        }
        if (run > AGREEMENT * finished.mean()) {
            return new Need.Known(peak, rate, new Delay(run, 0), false);
        }
        // Times that are all alike have no quick ones among them, and are the more exact.
        boolean alike = finished.deviation() < finished.mean() / 10;
        double mean = alike ? finished.mean() : Math.max(run, finished.mean());
        return new Need.Known(peak, rate, new Delay(mean, finished.deviation()), true);
    }

    /** A long queue that never grows. */
    private static boolean callersWait(Need.Known known) {
        Stretch peak = known.stretch();
        double busy = peak.mean(RecordedSample::busyThreads);
        return peak.mean(RecordedSample::queueLength) >= busy
                && peak.perSecond(RecordedSample::submitted) < AGREEMENT * peak.perSecond(RecordedSample::completed)
                && peak.total(RecordedSample::rejected) == 0;
    }
}
