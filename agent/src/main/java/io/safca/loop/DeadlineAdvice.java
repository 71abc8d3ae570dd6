package io.safca.loop;

import static io.safca.protocol.Text.count;

import io.safca.endpoint.Capacity;
import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.model.Sample;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.settings.EffectiveSettings;

/** Says that a deadline would help, once a slow endpoint's requests wait in the queue because no thread is left to hold them. */
final class DeadlineAdvice {
    private static final long REPEAT_AFTER = 300 * Nanos.SECOND;
    private static final long LONG_WAIT = Nanos.SECOND / 2;

    private final Pool pool;
    private final EventLog events;
    private long advisedAt = -REPEAT_AFTER;

    DeadlineAdvice(Pool pool, EventLog events) {
        this.pool = pool;
        this.events = events;
    }

    /** A long wait alone proves nothing: where CPU is scarce, threads that may be had are slow to start. */
    void consider(Sample sample, EffectiveSettings effective, Capacity capacity) {
        int held = sample.slowEndpoints().held();
        if (held == 0
                || sample.queue().oldestWait() < LONG_WAIT
                || !effective.managed()
                || effective.settings().deadline().refusesLate()
                || sample.now() - advisedAt < REPEAT_AFTER
                || capacity.canDrainQueue()
                // Nor can a queue be drained that has emptied since the sample.
                || pool.meter().quickBacklog() == 0) {
            return;
        }
        advisedAt = sample.now();
        String obstacle = pool.lifecycle().obstacle();
        events.report(
                pool.name().toString(),
                Author.AGENT,
                Event.ADVICE,
                "",
                count(held, "request") + " held, and no more can be" + (obstacle == null ? "" : " (" + obstacle + ")")
                        + ", so every endpoint now waits in the queue; with deadline=1s,late=refuse, or however long callers wait, the requests"
                        + " that cannot be answered in time would get 503 at once, and the others would be served");
    }
}
