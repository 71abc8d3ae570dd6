package io.safca.reconfig;

import io.safca.model.Author;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.Text;
import io.safca.protocol.settings.Architecture;
import java.util.HashMap;
import java.util.Map;

/** The pools that are left alone for a while, because the agent's own code has thrown there. The reconfigurer's monitor guards it. */
final class AgentFaults {
    private static final long SUSPENSION = 60 * Nanos.SECOND;

    private final EventLog events;
    private final Map<Pool, Long> suspendedUntil = new HashMap<>();

    AgentFaults(EventLog events) {
        this.events = events;
    }

    boolean suspends(Pool pool) {
        return Nanos.now() < suspendedUntil.getOrDefault(pool, 0L);
    }

    /** Returns false if it only prolongs a suspension. */
    boolean add(Pool pool) {
        boolean news = !suspends(pool);
        suspendedUntil.put(pool, Nanos.now() + SUSPENSION);
        return news;
    }

    void remove(Pool pool) {
        suspendedUntil.remove(pool);
    }

    void report(Pool pool, Architecture from, Throwable fault) {
        StackTraceElement[] stack = fault.getStackTrace();
        events.warn(
                pool.name().toString(),
                Author.AGENT,
                "architecture",
                from,
                Architecture.HSHA,
                "a fault in the agent leaves the pool alone for a minute: "
                        + Text.plain(fault + (stack.length > 0 ? " at " + stack[0] : "")));
    }
}
