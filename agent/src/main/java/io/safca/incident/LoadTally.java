package io.safca.incident;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Verdict;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;

/** Adds up an episode's looks. A calm spell counts only once pressure has followed it, so the sums end where the episode does. */
final class LoadTally {
    private static final int FINDING_WEIGHS = 3;

    private final double usualArrivalRate;
    private final double usualRunSeconds;
    private final Map<Verdict, Long> timeByVerdict = new EnumMap<>(Verdict.class);

    private Sums all = Sums.NONE;
    private Sums sums = Sums.NONE;
    private Sums windowBegan = Sums.NONE;
    private long saturatedAtStandstill;
    private long timeUnderPressure;
    private double peakArrivalRate;
    private int size;
    private int mostQueued;
    private long longestWait;
    private int mostBusy;
    private int mostBorrowed;
    private int mostHeld;

    /** While a loan was out, and the bare pool would have had no thread left. */
    private long timeBlocked;

    private long blockedSince = Nanos.NEVER;

    /** Those that began and ended in that time. */
    private double servedWhileBlocked;

    private record Sums(
            long time, long submitted, long completed, long rejected, long refused, long timed, double ran) {
        static final Sums NONE = new Sums(0, 0, 0, 0, 0, 0, 0);

        Sums plus(Observation seen, long elapsed) {
            Sample sample = seen.sample();
            return new Sums(
                    time + elapsed,
                    submitted + sample.counts().submitted(),
                    completed + sample.counts().completed(),
                    rejected + sample.counts().rejected(),
                    refused + seen.refused(),
                    timed + sample.finished().size(),
                    ran
                            + sample.finished().stream()
                                    .mapToLong(Sample.Finished::ran)
                                    .sum());
        }
    }

    LoadTally(UsualLoad usual) {
        this.usualArrivalRate = usual.arrivalRate();
        this.usualRunSeconds = usual.runSeconds();
    }

    /** {@code elapsed} is the part of the sample's time that lies within the episode. */
    void add(Observation seen, long elapsed) {
        Sample sample = seen.sample();
        all = all.plus(seen, elapsed);
        if (all.time - windowBegan.time >= Nanos.SECOND) {
            peakArrivalRate = Math.max(
                    peakArrivalRate,
                    Nanos.perSecond(all.submitted - windowBegan.submitted, all.time - windowBegan.time));
            windowBegan = all;
        }
        blockedSince = seen.wouldBeBlocked() ? Math.min(blockedSince, sample.now()) : Nanos.NEVER;
        if (!seen.underPressure()) {
            return;
        }
        sums = all;
        timeUnderPressure += elapsed;
        if (seen.troubled()) {
            addVerdict(seen, Math.max(1, elapsed));
        }
        size = sample.workers().size();
        mostQueued = Math.max(mostQueued, sample.queue().length());
        longestWait = Math.max(longestWait, sample.queue().oldestWait());
        mostBusy = Math.max(mostBusy, seen.busy());
        mostBorrowed = Math.max(mostBorrowed, seen.loan());
        mostHeld = Math.max(mostHeld, sample.slowEndpoints().held());
        if (seen.loan() > 0 && seen.wouldBeBlocked()) {
            timeBlocked += elapsed;
            double others = sample.weight()
                    * sample.finished().stream()
                            .filter(task -> !task.limited() && !task.failed() && task.startedAt() >= blockedSince)
                            .count();
            servedWhileBlocked += others - seen.refused();
        }
    }

    /** A standstill passes for overload until it has lasted, so that time goes to the fault once it is known. */
    private void addVerdict(Observation seen, long elapsed) {
        timeByVerdict.merge(seen.verdict(), elapsed, Long::sum);
        if (seen.verdict() == Verdict.FAULTY) {
            timeByVerdict.merge(Verdict.FAULTY, saturatedAtStandstill, Long::sum);
            timeByVerdict.merge(Verdict.SATURATED, -saturatedAtStandstill, Long::sum);
        }
        boolean stands =
                seen.verdict() == Verdict.SATURATED && seen.sample().counts().completed() == 0;
        saturatedAtStandstill = stands ? saturatedAtStandstill + elapsed : 0;
    }

    long duration() {
        return sums.time;
    }

    long timeUnderPressure() {
        return timeUnderPressure;
    }

    long timeBlocked() {
        return timeBlocked;
    }

    long servedWhileBlocked() {
        return Math.max(0, Math.round(servedWhileBlocked));
    }

    /** SATURATED only says that nothing more is known yet, so another verdict outweighs it. */
    Verdict verdict() {
        return timeByVerdict.entrySet().stream()
                .max(Comparator.comparingLong(
                        each -> each.getValue() * (each.getKey() == Verdict.SATURATED ? 1 : FINDING_WEIGHS)))
                .map(Map.Entry::getKey)
                .orElse(Verdict.SATURATED);
    }

    Incident.Load load() {
        return new Incident.Load(
                size,
                usualArrivalRate,
                Math.max(peakArrivalRate, Nanos.perSecond(sums.submitted, Math.max(Nanos.SECOND, sums.time))),
                usualRunSeconds,
                sums.timed == 0 ? 0 : sums.ran / sums.timed / Nanos.SECOND,
                sums.submitted,
                sums.completed,
                sums.rejected,
                sums.refused,
                mostQueued,
                (double) longestWait / Nanos.SECOND,
                mostBusy,
                mostBorrowed,
                mostHeld);
    }
}
