package io.safca.loop;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;

import io.safca.model.Assessment;
import io.safca.model.Author;
import io.safca.model.Decision;
import io.safca.model.Event;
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
 * Turns what happens to one pool into events: a policy's decisions, a verdict of FAULTY and its end, the switches that a change of mode
 * makes, and the router's own flips. Those can come many times a second, so a burst of them is one switch away from HSHA and one back.
 * In {@code observe} nothing changes, so what would have is a proposal.
 */
final class PoolEventRecorder {
    private static final long BURST_ENDS_AFTER = 2 * Nanos.SECOND;
    private static final String WOULD = "not done, since the mode is observe; it would have been because ";
    private static final String ARCHITECTURE = "architecture";

    private final Pool pool;
    private final EventLog events;

    private Plan plan = Plan.HSHA;
    private Verdict verdict = Verdict.IDLE;
    private long flips;

    /** The one under which the plan and the burst came about; null before the first sample. */
    private @Nullable Mode mode;

    private @Nullable Burst burst;

    private static final class Burst {
        final Architecture architecture;
        final String who;
        final long began;
        final long flipsBefore;
        long seenAt;
        long rejected;
        int mostBorrowed;

        Burst(Architecture architecture, String who, long began, long flipsBefore) {
            this.architecture = architecture;
            this.who = who;
            this.began = began;
            this.flipsBefore = flipsBefore;
            // A flip to ELASTIC is a loan, though it may be back before the next sample.
            this.mostBorrowed = architecture == Architecture.ELASTIC ? 1 : 0;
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
        Mode next = effective.settings().mode();
        boolean acts = effective.managed() || effective.breaksDeadlocks();
        boolean proposes = next == Mode.OBSERVE && effective.wouldBeManaged();
        if (mode != null && mode != next) {
            recordMode(sample, next, acts ? advice.decision().plan() : Plan.HSHA, advice.who());
        }
        mode = next;
        if (next != Mode.OFF) {
            recordVerdict(advice.assessment());
        }
        if (acts || proposes) {
            recordDecision(sample, advice);
        }
        recordBurst(sample, advice, proposes, effective);
        plan = acts || proposes ? advice.decision().plan() : Plan.HSHA;
        verdict = advice.assessment().verdict();
    }

    /** Whatever the load does, the old mode's burst is over, and pins and plans come into force or leave it. */
    private void recordMode(Sample sample, Mode next, Plan followed, String who) {
        Burst open = burst;
        burst = null;
        String why = "the mode is now " + next;
        Architecture before = open != null ? open.architecture : plan.atRest();
        if (mode == Mode.MANAGE && before != Architecture.HSHA) {
            String lent = open == null ? "" : ", after " + summary(open, sample.now());
            add(Author.AGENT.who(), ARCHITECTURE, before, Architecture.HSHA, why + lent + stillWaiting(sample));
        } else if (followed.atRest() != Architecture.HSHA) {
            add(who, ARCHITECTURE, Architecture.HSHA, followed.atRest(), why);
        }
        plan = followed;
    }

    private void recordVerdict(Assessment assessment) {
        boolean faulty = assessment.verdict() == Verdict.FAULTY;
        if (faulty && verdict != Verdict.FAULTY) {
            events.warn(pool.name().toString(), Author.AGENT, "verdict", verdict, Verdict.FAULTY, assessment.why());
        } else if (!faulty && verdict == Verdict.FAULTY) {
            add(Author.AGENT.who(), "verdict", verdict, assessment.verdict(), assessment.why());
        }
    }

    private void recordDecision(Sample sample, Planner.Advice advice) {
        Decision decision = advice.decision();
        Plan next = decision.plan();
        if (decision.reason() == null) {
            return;
        }
        if (next.atRest() != plan.atRest()) {
            change(advice.who(), ARCHITECTURE, plan.atRest(), next.atRest(), decision.reason());
        } else {
            int from = threads(plan, sample);
            int to = threads(next, sample);
            String obstacle = pool.adapter().obstacle();
            int most = obstacle == null
                    ? Integer.MAX_VALUE
                    : sample.workers().size() + pool.lifecycle().loan();
            String reason = decision.reason() + (to > most ? "; but " + obstacle : "");
            from = Math.min(from, most);
            to = Math.min(to, most);
            change(advice.who(), "threads", from == to ? "" : from, to, reason);
        }
    }

    private static int threads(Plan plan, Sample sample) {
        return Math.min(sample.workers().ceiling(), sample.workers().size() + plan.extra());
    }

    private void recordBurst(Sample sample, Planner.Advice advice, boolean proposes, EffectiveSettings effective) {
        long flipsNow = pool.history().flips();
        Plan wanted = advice.decision().plan();
        boolean managing = mode == Mode.MANAGE;
        boolean armed = wanted.atRest() == Architecture.HSHA && effective.pin() == null;
        boolean fired = managing ? flipsNow > flips : proposes && wanted.firesOn(sample);
        int borrowed = managing ? pool.lifecycle().loan() - pool.standingLoan() : 0;
        if (fired && burst == null) {
            Architecture to = Planner.flipsTo(effective.settings());
            burst = new Burst(to, advice.who(), sample.now(), flips);
            change(advice.who(), ARCHITECTURE, Architecture.HSHA, to, cause(sample));
        }
        flips = flipsNow;
        Burst open = burst;
        if (open != null) {
            open.rejected += sample.counts().rejected();
            open.mostBorrowed = Math.max(open.mostBorrowed, borrowed);
            if (fired || (armed && borrowed > 0)) {
                open.seenAt = sample.now();
            }
            if (!armed) {
                burst = null; // A switch has ended it, and has its own event.
            } else if (sample.now() - open.seenAt >= BURST_ENDS_AFTER) {
                boolean over = !sample.workWaits() || advice.assessment().verdict() == Verdict.HEALTHY;
                end(over ? "the burst" : "the loan", over ? "" : stillWaiting(sample));
            }
        }
    }

    private String cause(Sample sample) {
        int waiting = mode == Mode.MANAGE
                ? pool.history().backlogAtFlip()
                : sample.queue().length();
        String work = waiting > 0 ? count(waiting, "task") + " waited" : "a task found no worker";
        return work + " with all " + count(sample.workers().residents(), "resident") + " busy";
    }

    /** The pool has ended, and with it any burst. */
    void close() {
        end("the burst", "");
    }

    private void end(String what, String remark) {
        Burst open = burst;
        burst = null;
        if (open != null) {
            String why = what + " ended after " + summary(open, open.seenAt) + remark;
            change(open.who, ARCHITECTURE, open.architecture, Architecture.HSHA, why);
        }
    }

    private String summary(Burst open, long until) {
        String lent = mode == Mode.MANAGE
                ? count(flips - open.flipsBefore, "flip") + ", up to " + count(open.mostBorrowed, "borrowed thread")
                        + ", "
                : "";
        return duration(until - open.began) + ": " + lent + open.rejected + " rejected";
    }

    private static String stillWaiting(Sample sample) {
        return sample.queue().length() > 0
                ? "; the queue still has " + count(sample.queue().length(), "task")
                : sample.workWaits() ? "; tasks are still rejected" : "";
    }

    private void change(String who, String subject, Object from, Object to, String reason) {
        if (mode == Mode.MANAGE) {
            add(who, subject, from, to, reason);
        } else {
            add(who, Event.PROPOSAL, "", subject + ("".equals(from) ? " " : " " + from + " -> ") + to, WOULD + reason);
        }
    }

    private void add(String who, String subject, Object from, Object to, String reason) {
        events.add(pool.name().toString(), who, subject, from, to, reason);
    }
}
