package io.safca.loop;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.model.Sample;
import io.safca.policy.planner.Planner;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Deadline;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.settings.RemedyText;
import java.util.HashMap;
import java.util.Map;

/**
 * Says, in one line, that a pool which is not managed is overloaded, hung or past its deadline, and how to let the agent help. A batch
 * pool may have a backlog all day, so pools of one name are spoken of once an hour for each of the three. It belongs to the loop.
 */
public final class InclusionAdvice {
    private static final long LONG_WAIT = 500 * Nanos.MILLI;
    private static final long REPEAT_AFTER = 3600 * Nanos.SECOND;

    private final EventLog events;
    private final Map<String, Long> toldAt = new HashMap<>();

    public InclusionAdvice(EventLog events) {
        this.events = events;
    }

    void consider(Pool pool, EffectiveSettings effective, Sample sample, Planner.Advice advice) {
        if (!effective.wouldBeManaged() && effective.settings().mode() != Mode.OFF) {
            considerLoad(pool, effective, sample, advice);
            considerDeadline(pool, effective, sample);
        }
    }

    private void considerLoad(Pool pool, EffectiveSettings effective, Sample sample, Planner.Advice advice) {
        Verdict verdict = advice.assessment().verdict();
        boolean overloaded = verdict == Verdict.SATURATED
                && (sample.queue().oldestWait() > LONG_WAIT || sample.counts().rejected() > 0);
        boolean hung = verdict == Verdict.FAULTY && advice.forDeadlocks().plan().extra() == 0;
        if ((overloaded || hung)
                && RemedyText.canInclude(pool, effective, verdict)
                && isNews(verdict.name(), pool, sample)) {
            warn(
                    pool,
                    "the pool is " + (hung ? "hung" : "overloaded") + " ("
                            + advice.assessment().why() + "), and keeps its size since "
                            + (pool.shape().kind() == Kind.ORDINARY
                                    ? "it is an ordinary one"
                                    : pool.shape().reason()) + "; "
                            + RemedyText.toInclude(pool, effective, verdict));
        }
    }

    /** A deadline in the options reaches every pool, so it is spoken of only where a task has missed it, in a pool that could follow it. */
    private void considerDeadline(Pool pool, EffectiveSettings effective, Sample sample) {
        Deadline deadline = effective.settings().deadline();
        if (deadline.isSet()
                && RemedyText.canInclude(pool, effective, Verdict.SATURATED)
                && sample.queue().oldestWait() > deadline.nanos()
                && effective.settings().mode() == Mode.MANAGE
                && isNews("deadline", pool, sample)) {
            warn(
                    pool,
                    "a task is late, but deadline=" + Deadline.format(deadline.nanos())
                            + " has no effect on the pool, since " + effective.watchedBecause() + "; "
                            + RemedyText.toFollowDeadline(pool));
        }
    }

    private boolean isNews(String topic, Pool pool, Sample sample) {
        toldAt.values().removeIf(at -> sample.now() - at > REPEAT_AFTER);
        return toldAt.putIfAbsent(topic + " " + pool.name().stem(), sample.now()) == null;
    }

    private void warn(Pool pool, String advice) {
        events.warn(pool.name().toString(), Author.AGENT, Event.ADVICE, "", "", advice);
    }
}
