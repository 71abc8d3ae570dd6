package io.safca.console.fleet.revision;

import io.safca.protocol.fleet.DesiredSettings;
import io.safca.protocol.fleet.Labels;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One thing that an operator has done to the fleet's settings. Times are milliseconds since the epoch.
 *
 * @param id chosen by the command, so that one which is sent again makes no second revision
 * @param text the script, the mode, or the number of the revision that it undoes
 * @param selector the labels of the nodes that it is for; empty for all
 * @param pinSeconds how long its pins last; 0 for no expiry
 * @param since when it came to its state
 * @param note why it was undone
 */
public record Revision(
        long number,
        String id,
        long time,
        String who,
        String why,
        Kind kind,
        String text,
        Map<String, String> selector,
        long pinSeconds,
        @Nullable Trial trial,
        State state,
        long since,
        String note) {

    public enum Kind {
        SCRIPT,
        MODE,
        UNDO
    }

    /**
     * <pre>
     * MEASURING --&gt; ON_CANARY --&gt; IN_FORCE
     *      \--------------\------------\--&gt; UNDONE
     * </pre>
     *
     * One with no trial begins in force. Only the leader takes a trial forward, and anybody may undo one.
     */
    public enum State {
        MEASURING,
        ON_CANARY,
        IN_FORCE,
        UNDONE
    }

    /**
     * A canary, as {@link Canary} judges it.
     *
     * @param node empty in a request, for the first that has the pools
     */
    public record Trial(String node, long watchMillis, double tolerance, List<String> pools) {
        /** How long a canary keeps the change beyond its watch, for the leader's verdict to arrive. */
        private static final long GRACE_MILLIS = 15_000;
    }

    /** As a command asks for it. The table gives it its number and times. */
    public static Revision asked(
            String who,
            String why,
            Kind kind,
            String text,
            Map<String, String> selector,
            long pinSeconds,
            @Nullable Trial trial) {
        return new Revision(
                0,
                UUID.randomUUID().toString(),
                0,
                who,
                why,
                kind,
                text,
                selector,
                pinSeconds,
                trial,
                State.IN_FORCE,
                0,
                "");
    }

    Revision entered(long place, long now, String finalText, @Nullable Trial chosen) {
        State first = chosen == null ? State.IN_FORCE : State.MEASURING;
        return new Revision(place, id, now, who, why, kind, finalText, selector, pinSeconds, chosen, first, now, "");
    }

    Revision in(State next, long now, String reason) {
        return new Revision(number, id, time, who, why, kind, text, selector, pinSeconds, trial, next, now, reason);
    }

    public boolean isOnTrial() {
        return state == State.MEASURING || state == State.ON_CANARY;
    }

    /** Whether a node with those labels is to have it now. */
    boolean isFor(Map<String, String> labels) {
        return state == State.IN_FORCE
                ? Labels.match(selector, labels)
                : state == State.ON_CANARY && trial != null && trial.node.equals(labels.get(Labels.NAME));
    }

    long trialExpires() {
        return state == State.ON_CANARY && trial != null ? since + trial.watchMillis + Trial.GRACE_MILLIS : 0;
    }

    DesiredSettings.Entry entry() {
        long pinsExpire = pinSeconds == 0 ? 0 : since + TimeUnit.SECONDS.toMillis(pinSeconds);
        return new DesiredSettings.Entry(number, text, who, why, pinsExpire, trialExpires());
    }
}
