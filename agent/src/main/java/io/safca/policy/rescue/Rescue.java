package io.safca.policy.rescue;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;

import io.safca.model.Sample;
import io.safca.model.Sample.Blocked;
import io.safca.policy.evidence.Evidence;
import io.safca.policy.evidence.StuckWorkers;
import io.safca.protocol.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * Lending for faults: one thread for each stuck worker, and a trial thread at a standstill. A standstill may be a batch of
 * long, healthy tasks, so a trial that finishes nothing is followed by more only where there is other evidence of a hang.
 * Rescue stops short of the ceiling, so that poison which keeps arriving leaves the operator some threads.
 */
public final class Rescue {
    private static final long TOO_LONG_FOR_A_BATCH = 30 * Nanos.SECOND;
    private static final int PATIENCE_LASTS = 3;
    private static final long NEWS_EVERY = 5 * Nanos.SECOND;

    private final Evidence evidence;

    /** When the standstill was found, and the trial threads lent since; 0 while there is no trial. */
    private long trialAt;

    private int trials;
    private int trialExtra;
    /** A trial was overtaken by a task that had run this long: such tasks are slow, and a trial only adds to them. */
    private long patience;

    private long patientUntil;

    private int reported;
    private long reportedAt = -NEWS_EVERY;
    private boolean atReserve;

    /** Stuck workers raise the ceiling, so the reserve can be reached many times a second. */
    private long reserveReportedAt = -NEWS_EVERY;

    private @Nullable String news;

    public Rescue(Evidence evidence) {
        this.evidence = evidence;
    }

    public void add(Sample sample) {
        if (trialAt != 0 && sample.counts().completed() > 0) {
            if (sample.finished().stream().anyMatch(task -> task.startedAt() > trialAt)) {
                evidence.stuck.giveUpOn(trialAt, sample);
            } else {
                patience = sample.finished().stream()
                        .mapToLong(Sample.Finished::ran)
                        .max()
                        .orElse(0);
                patientUntil = sample.now() + PATIENCE_LASTS * patience;
            }
            trialAt = 0;
            trials = 0;
            trialExtra = 0;
        }
        news = tryTrial(sample);
        boolean reached = sample.workers().borrowed() > 0
                && Math.max(evidence.stuck.count(), trialExtra) > limit(sample)
                && limit(sample) > 0;
        if (reached && !atReserve && sample.now() - reserveReportedAt >= NEWS_EVERY) {
            reserveReportedAt = sample.now();
            news = "replacements get stuck too: " + count(busy(sample), "worker") + " busy, "
                    + evidence.stuck.count() + " known to be stuck; stopping with "
                    + count(room(sample) - limit(sample), "thread") + " in reserve for an operator's switch";
        }
        atReserve = reached;
        news = news != null ? news : newlyStuck(sample);
    }

    /** What an operator should hear of the last sample. */
    @Nullable
    public String news() {
        return news;
    }

    private @Nullable String tryTrial(Sample sample) {
        long standstill = evidence.stuck.standstill();
        int beyondOwn = sample.running().size() - sample.workers().residents();
        boolean first = trialAt == 0;
        if (standstill <= (sample.now() < patientUntil ? patience : 0)
                || beyondOwn < evidence.stuck.count()
                || !(first ? beyondOwn < limit(sample) : mayRepeat(sample, beyondOwn))) {
            return null;
        }
        int more = Math.max(1, trials);
        trials += more;
        trialExtra = beyondOwn + more;
        trialAt = sample.now();
        return "nothing has finished for " + duration(standstill) + " with "
                + count(busy(sample), "worker") + " busy and "
                + count(sample.queue().length(), "task") + " waiting: " + count(more, "trial thread");
    }

    /** As the gauge counts them: with those that hold a request. */
    private static int busy(Sample sample) {
        return sample.running().size() + sample.slowEndpoints().held();
    }

    private boolean mayRepeat(Sample sample, int beyondOwn) {
        StuckWorkers stuck = evidence.stuck;
        boolean hang = stuck.count() > 0
                || StuckWorkers.allAreOnLocks(sample)
                || (evidence.baseline.known()
                        && (StuckWorkers.mostAreOnLocks(sample)
                                || beyondOwn > trials
                                || stuck.standstill() > TOO_LONG_FOR_A_BATCH));
        return hang && beyondOwn >= trialExtra;
    }

    /** A task in the tail of the run times passes for stuck now and then, and its replacement is no news. */
    private @Nullable String newlyStuck(Sample sample) {
        int stuck = evidence.stuck.count();
        reported = Math.min(reported, stuck);
        long proven = sample.running().stream()
                .filter(task -> task.blocked().proven())
                .count();
        long limited = sample.running().stream().filter(Sample.Running::limited).count();
        boolean matters =
                proven > 0 || 4 * (stuck - limited) >= sample.workers().size();
        if (stuck == reported || !matters || atReserve || sample.now() - reportedAt < NEWS_EVERY) {
            return null;
        }
        reported = stuck;
        reportedAt = sample.now();
        return evidence.stuck.describe(sample) + "; each is replaced";
    }

    /** The extra threads in all, given those lent for load. */
    public int extra(Sample sample, int forLoad) {
        int stuck = evidence.stuck.count();
        if (stuck == 0 && trialAt == 0) {
            return forLoad;
        }
        return Math.min(limit(sample), trialAt == 0 ? forLoad + stuck : Math.max(forLoad + stuck, trialExtra));
    }

    public boolean atReserve() {
        return atReserve;
    }

    /** Workers that wait for their own tasks are no poison: enough threads cure them all. */
    static int limit(Sample sample) {
        int room = room(sample);
        boolean curable = sample.running().stream().anyMatch(task -> task.blocked() == Blocked.ON_OWN_TASK);
        return curable || room < 2
                ? room
                : room - Math.max(1, Math.min(sample.workers().size(), room / 4));
    }

    private static int room(Sample sample) {
        return sample.workers().ceiling() - sample.workers().size();
    }
}
