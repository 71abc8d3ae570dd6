package io.safca.model;

import java.time.Instant;

/**
 * A decision or a change, as it is logged and sent to JMX listeners.
 *
 * @param pool the pool's name, or {@link #AGENT}
 * @param who a policy's name, {@code operator}, or {@code agent}
 * @param subject what changed: {@code architecture}, {@code threads}, {@code verdict}, or a setting's key
 */
public record Event(
        long sequence, Instant time, String pool, String who, String subject, String from, String to, String reason) {

    /** In place of a pool's name, for a change to the whole agent. */
    public static final String AGENT = "*";

    public String line() {
        return (pool.equals(AGENT) ? "agent" : pool) + ": " + story();
    }

    public String story() {
        return subject + " " + from + " -> " + to + " by " + who + ": " + reason;
    }
}
