package io.safca.model;

import java.time.Instant;
import java.util.List;

/**
 * A decision or a change, as it is logged and sent to JMX listeners.
 *
 * @param pool the pool's name, or {@link #AGENT}
 * @param who a policy's name, or an {@link Author}'s
 * @param subject what changed: {@code architecture}, {@code threads}, a setting's key or a kind of definition; or what is
 *     reported: one of {@link #REPORTS}
 * @param cascade see {@link Author}
 * @param trouble whether an operator should look into it; it is then logged at WARN
 */
public record Event(
        long sequence,
        Instant time,
        String pool,
        String who,
        String subject,
        String from,
        String to,
        String reason,
        int cascade,
        boolean trouble) {

    /** In place of a pool's name, for a change to the whole agent. */
    public static final String AGENT = "*";

    public static final String REFUSAL = "refusal";
    public static final String ALERT = "alert";
    public static final String FAILURE = "failure";
    public static final String COMMAND = "command";
    public static final String ADVICE = "advice";
    public static final String RECALL = "recall";

    /** A slow endpoint has begun to hold or refuse requests, or has recovered. */
    public static final String ENDPOINT = "endpoint";

    /** An incident has begun or ended. */
    public static final String INCIDENT = "incident";

    public static final String LEARNED_LIMIT = "learned limit";

    /** What a policy would have done, were the mode not {@code observe}. */
    public static final String PROPOSAL = "proposal";

    /** The subjects of events that change no setting. */
    public static final List<String> REPORTS =
            List.of("verdict", REFUSAL, ALERT, FAILURE, COMMAND, ADVICE, RECALL, ENDPOINT, PROPOSAL, INCIDENT);

    public String line() {
        return (pool.equals(AGENT) ? "agent" : pool) + ": " + story();
    }

    public String story() {
        return subject + (from.isEmpty() ? "" : " " + from + " ->") + (to.isEmpty() ? "" : " " + to) + " by " + who
                + ": " + reason;
    }
}
