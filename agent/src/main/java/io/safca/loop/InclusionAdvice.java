package io.safca.loop;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.model.Sample;
import io.safca.policy.planner.Planner;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.settings.RemedyText;
import java.util.HashMap;
import java.util.Map;

/**
 * Says, in one line, that an ordinary pool is overloaded or hung, and how to let the agent help. A batch pool may have a backlog
 * all day, so pools of one name are spoken of once an hour for each of the two. It belongs to the loop.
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
        Verdict verdict = advice.assessment().verdict();
        boolean overloaded = verdict == Verdict.SATURATED
                && (sample.queue().oldestWait() > LONG_WAIT || sample.counts().rejected() > 0);
        boolean hung = verdict == Verdict.FAULTY && advice.forDeadlocks().plan().extra() == 0;
        if ((!overloaded && !hung)
                || effective.wouldBeManaged()
                || effective.settings().mode() == Mode.OFF) {
            return;
        }
        toldAt.values().removeIf(at -> sample.now() - at > REPEAT_AFTER);
        String key = verdict + " " + pool.name().stem();
        String remedy = toldAt.containsKey(key) ? null : RemedyText.toInclude(pool, effective);
        if (remedy != null) {
            toldAt.put(key, sample.now());
            events.warn(
                    pool.name().toString(),
                    Author.AGENT,
                    Event.ADVICE,
                    "",
                    "",
                    "the pool is " + (hung ? "hung" : "overloaded") + " ("
                            + advice.assessment().why() + "), and keeps its size since it is an ordinary one; "
                            + remedy);
        }
    }
}
