package io.safca.policy.tcc;

import static io.safca.protocol.Text.count;

import io.safca.model.Decision;
import io.safca.model.Lease;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.model.Sample.Finished;
import io.safca.policy.Policy;
import io.safca.policy.evidence.Evidence;
import io.safca.policy.rescue.Rescue;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Thresholds;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Throughput-guided concurrency control: an {@link Exploration}, a rest, and again. It measures only while work waits, since
 * throughput at other times shows the load and not the pool. Stuck workers are replaced as under {@code auto}.
 *
 * <p>Under a fleet's lease it explores within that, and only in its turn, one cycle to a turn: pools that explore together take
 * each other's steps for the bottleneck's answer. A cycle whose turn is taken away is dropped.
 */
public final class Tcc implements Policy {
    private static final long LOOK_AT_BACKLOG = 20 * Nanos.MILLI;
    private static final int REST_PER_EXPLORATION = 3;

    /** A cycle that moves the threads by more than this share has not converged, and gets no rest. */
    private static final double CONVERGED = 0.2;

    private final Thresholds thresholds;
    private final Evidence evidence;
    private final Rescue rescue;

    /** 0 until work first waits. */
    private int threads;

    private long changedAt;
    private @Nullable Exploration exploration;
    private int threadsBefore;

    /** Time under load: it grows while exploring, and a rest uses it up. */
    private long restDue;

    private boolean wasLoaded;

    /** When the load was last not calm. */
    private long unsettledAt;

    /** 0 while no gap can be measured: after idle time, and until a new setting has taken hold. */
    private long lastCompletion;

    private @Nullable Lease lease;
    private long turnUsed;

    public Tcc(Thresholds thresholds, Evidence evidence, Rescue rescue) {
        this.thresholds = thresholds;
        this.evidence = evidence;
        this.rescue = rescue;
    }

    /** Before each decision. A pool that its lease held back goes some way with a larger one, since the fleet is trying that. */
    public void hold(@Nullable Lease next, Sample sample) {
        int own = threads == 0 ? sample.workers().size() : threads;
        if (exploration != null && !mayExplore(next)) {
            exploration = null;
            restDue = 0;
            use(threadsBefore, sample);
        } else if (exploration == null
                && lease != null
                && next != null
                && next.threads() > Math.max(own, lease.threads())
                && own >= (1 - CONVERGED) * lease.threads()) {
            use(Math.min(most(next, sample), own + (own + 1) / 2), sample);
        }
        lease = next;
    }

    private static int most(@Nullable Lease lease, Sample sample) {
        return Math.min(sample.workers().ceiling(), lease == null ? Integer.MAX_VALUE : lease.threads());
    }

    public Lease.Exploring exploring() {
        return lease == null
                ? Lease.Exploring.NOT
                : new Lease.Exploring(wasLoaded && (exploration != null || restDue <= 0), turnUsed);
    }

    private boolean mayExplore(@Nullable Lease lease) {
        return lease == null || (lease.turn() != 0 && lease.turn() != turnUsed);
    }

    @Override
    public Decision decide(Sample sample) {
        int size = sample.workers().size();
        boolean loaded = wasLoaded && sample.workWaits();
        wasLoaded = sample.workWaits();
        String news = rescue.news();
        if (threads != 0 && threads < size && evidence.stuck.standstill() > 0) {
            news = "nothing finishes on " + count(threads, "thread") + ", so every resident is called back";
            exploration = null;
            use(size, sample);
        } else if (loaded && sample.counts().completed() > 0) {
            String found = underLoad(sample);
            news = found != null ? found : news;
        } else if (!loaded) {
            lastCompletion = 0;
        }
        unsettledAt = evidence.calm(sample) ? unsettledAt : sample.now();
        int forLoad = threads == 0 ? 0 : threads - size;
        // The clumps of a calm load would keep a loan out for ever.
        int extra = rescue.extra(sample, sample.now() - unsettledAt > Nanos.SECOND ? Math.min(0, forLoad) : forLoad);
        Plan plan = threads == 0 && extra == 0
                ? Plan.HSHA
                : new Plan(Architecture.ELASTIC, extra, new Plan.Trigger.Always());
        return new Decision(plan, news, sample.workWaits() ? LOOK_AT_BACKLOG : Decision.USUAL_LOOK);
    }

    private @Nullable String underLoad(Sample sample) {
        Exploration cycle = exploration;
        if (cycle == null) {
            restDue -= sample.elapsed();
            return restDue > 0 || !mayExplore(lease) ? null : begin(sample);
        }
        restDue += REST_PER_EXPLORATION * sample.elapsed();
        measure(sample, cycle.current());
        cycle.advance();
        use(cycle.current().threads, sample);
        if (!cycle.ended()) {
            return null;
        }
        exploration = null;
        turnUsed = lease == null ? turnUsed : lease.turn();
        restDue = Math.abs(threads - threadsBefore) > Math.max(1, CONVERGED * threadsBefore) ? 0 : restDue;
        return "the cycle ends with " + cycle.finding();
    }

    private String begin(Sample sample) {
        threadsBefore = threads == 0 ? sample.workers().size() : threads;
        exploration = new Exploration(thresholds, threadsBefore, most(lease, sample));
        restDue = 0;
        use(exploration.current().threads, sample);
        return "a cycle begins with a cut, while " + count(sample.queue().length(), "task") + " waited";
    }

    private void use(int next, Sample sample) {
        if (next != threads) {
            threads = next;
            changedAt = sample.now();
            lastCompletion = 0;
        }
    }

    private void measure(Sample sample, CompletionIntervals gaps) {
        if (sample.running().size() - evidence.stuck.count() > threads) {
            changedAt = sample.now();
            lastCompletion = 0;
        }
        for (Finished task : sample.finished().stream()
                .sorted(Comparator.comparingLong(Finished::at))
                .toList()) {
            if (lastCompletion != 0) {
                gaps.add(Math.max(1, task.at() - lastCompletion) / sample.weight(), task);
            }
            if (lastCompletion != 0 || task.startedAt() > changedAt) {
                lastCompletion = Math.max(lastCompletion, task.at());
            }
        }
    }
}
