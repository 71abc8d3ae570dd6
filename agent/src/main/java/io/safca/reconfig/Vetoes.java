package io.safca.reconfig;

import io.safca.model.Event;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers why constraints have refused pools their plans, so that a refusal is not reported at every cycle. The reconfigurer's monitor guards it. */
final class Vetoes {
    private static final long REPEAT_AFTER = 600 * Nanos.SECOND;

    private final EventLog events;
    private final Map<Pool, Veto> latest = new HashMap<>();

    /** The last refusal, and whether its plan is still the one wanted. */
    private record Veto(String why, long reportedAt, boolean current) {}

    Vetoes(EventLog events) {
        this.events = events;
    }

    @Nullable
    String current(Pool pool) {
        Veto veto = latest.get(pool);
        return veto != null && veto.current ? veto.why : null;
    }

    void add(Pool pool, Architecture refused, String why, String who) {
        Veto last = latest.get(pool);
        boolean news = last == null || !last.why.equals(why) || Nanos.now() - last.reportedAt > REPEAT_AFTER;
        latest.put(pool, new Veto(why, last == null || news ? Nanos.now() : last.reportedAt, true));
        if (news) {
            events.add(
                    pool.name().toString(),
                    who,
                    Event.REFUSAL,
                    "",
                    "of " + refused,
                    why + "; the pool is lent no thread");
        }
    }

    /** The pool has been given a plan that no constraint refuses. */
    void lift(Pool pool) {
        Veto last = latest.get(pool);
        if (last != null && last.current) {
            latest.put(pool, new Veto(last.why, last.reportedAt, false));
        }
    }

    void remove(Pool pool) {
        latest.remove(pool);
    }
}
