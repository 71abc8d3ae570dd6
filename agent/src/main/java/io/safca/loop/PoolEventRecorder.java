package io.safca.loop;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;

import io.safca.model.Assessment;
import io.safca.model.Author;
import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.planner.Planner;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.settings.EffectiveSettings;
import org.jspecify.annotations.Nullable;

/**
 * Turns what happens to one pool into events: a policy's decisions, a verdict of FAULTY and its end, and the router's own
 * flips. Those can come many times a second, so a burst of them is one switch away from HSHA and one back.
 */
final class PoolEventRecorder {
    private static final long BURST_ENDS_AFTER = 2 * Nanos.SECOND;
    private static final String WOULD = "not done, since the mode is observe; it would have been because ";

    private final Pool pool;
    private final EventLog events;
    private Plan plan = Plan.HSHA;

    /** Of the latest plan that had another. A thread that is slow to start can flip the pool after that plan has been withdrawn. */
    private Architecture lastBeyondHsha = Architecture.ELASTIC;

    private Verdict verdict = Verdict.IDLE;
    private long flips;
    private @Nullable Burst burst;

    private static final class Burst {
        final Architecture architecture;
        final String who;
        final boolean real;
        final long began;
        final long flipsBefore;
        long seenAt;
        long rejected;
        int mostBorrowed;

        Burst(Architecture architecture, String who, boolean real, long began, long flipsBefore) {
            this.architecture = architecture;
            this.who = who;
            this.real = real;
            this.began = began;
            this.flipsBefore = flipsBefore;
        }
    }

    PoolEventRecorder(Pool pool, EventLog events) {
        this.pool = pool;
        this.events = events;
    }

    boolean inBurst() {
        return burst != null;
    }

    void record(Sample sample, Planner.Advice advice, EffectiveSettings effective) {
        Mode mode = effective.settings().mode();
        boolean wouldAct = mode == Mode.OBSERVE && effective.wouldBeManaged();
        if (mode != Mode.OFF) {
            recordVerdict(advice.assessment());
        }
        if (effective.managed() || effective.breaksDeadlocks() || wouldAct) {
            recordDecision(sample, advice, wouldAct ? WOULD : "");
        }
        recordBurst(sample, advice, wouldAct, effective);
        plan = advice.decision().plan();
        lastBeyondHsha = plan.architecture() == Architecture.HSHA ? lastBeyondHsha : plan.architecture();
        verdict = advice.assessment().verdict();
    }

    private void recordVerdict(Assessment assessment) {
        boolean faulty = assessment.verdict() == Verdict.FAULTY;
        if (faulty && verdict != Verdict.FAULTY) {
            events.warn(pool.name().toString(), Author.AGENT, "verdict", verdict, Verdict.FAULTY, assessment.why());
        } else if (!faulty && verdict == Verdict.FAULTY) {
            add(Author.AGENT.who(), "verdict", verdict, assessment.verdict(), assessment.why());
        }
    }

    private void recordDecision(Sample sample, Planner.Advice advice, String prefix) {
        Decision decision = advice.decision();
        Plan next = decision.plan();
        if (decision.reason() == null) {
            return;
        }
        if (next.atRest() != plan.atRest()) {
            add(advice.who(), "architecture", plan.atRest(), next.atRest(), prefix + decision.reason());
        } else {
            int from = threads(plan, sample);
            int to = threads(next, sample);
            add(advice.who(), "threads", from == to ? "" : from, to, prefix + decision.reason());
        }
    }

    private static int threads(Plan plan, Sample sample) {
        return Math.min(sample.workers().ceiling(), sample.workers().size() + plan.extra());
    }

    private void recordBurst(Sample sample, Planner.Advice advice, boolean wouldAct, EffectiveSettings effective) {
        long flipsNow = pool.history().flips();
        Plan wanted = advice.decision().plan();
        boolean armed = wanted.atRest() == Architecture.HSHA && effective.pin() == null;
        boolean fired = flipsNow > flips || (wouldAct && wanted.firesOn(sample));
        if (fired && burst == null) {
            Plan by = plan.architecture() == Architecture.HSHA || wouldAct ? wanted : plan;
            Architecture to = by.architecture() == Architecture.HSHA ? lastBeyondHsha : by.architecture();
            burst = new Burst(to, advice.who(), !wouldAct, sample.now(), flips);
            add(advice.who(), "architecture", Architecture.HSHA, to, (wouldAct ? WOULD : "") + cause(sample, wouldAct));
        }
        flips = flipsNow;
        Burst open = burst;
        if (open != null) {
            open.rejected += sample.counts().rejected();
            int borrowed = sample.workers().borrowed() + standInsForHeld(sample);
            open.mostBorrowed = Math.max(open.mostBorrowed, borrowed);
            if (fired || (armed && borrowed > 0)) {
                open.seenAt = sample.now();
            }
            if (!armed) {
                burst = null; // A switch has ended it, and has its own event.
            } else if (sample.now() - open.seenAt >= BURST_ENDS_AFTER) {
                close();
            }
        }
    }

    /** A sample leaves them out of its borrowed threads. */
    private int standInsForHeld(Sample sample) {
        return Math.max(
                0, Math.min(sample.slowEndpoints().held(), pool.lifecycle().loan() - pool.standingLoan()));
    }

    private String cause(Sample sample, boolean wouldAct) {
        int waiting = wouldAct ? sample.queue().length() : pool.history().backlogAtFlip();
        String work = waiting > 0 ? count(waiting, "task") + " waited" : "a task found no worker";
        return work + " with all " + count(sample.workers().residents(), "resident") + " busy";
    }

    /** Ends the burst, if one is open. */
    void close() {
        Burst open = burst;
        burst = null;
        if (open != null) {
            String after = "the burst ended after " + duration((open.seenAt - open.began)) + ": ";
            String lent = open.real
                    ? count(flips - open.flipsBefore, "flip") + ", up to " + count(open.mostBorrowed, "borrowed thread")
                            + ", "
                    : "";
            add(
                    open.who,
                    "architecture",
                    open.architecture,
                    Architecture.HSHA,
                    (open.real ? "" : WOULD) + after + lent + open.rejected + " rejected");
        }
    }

    private void add(String who, String subject, Object from, Object to, String reason) {
        events.add(pool.name().toString(), who, subject, from, to, reason);
    }
}
