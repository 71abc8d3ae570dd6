package io.safca.incident;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;
import static io.safca.protocol.Text.number;

import io.safca.protocol.Nanos;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Verdict;
import io.safca.protocol.state.Wait;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts an incident into words.
 *
 * @param facts with no lines
 * @param timeBlocked how long slow or stuck tasks would have filled the bare pool, while a loan was out
 * @param servedWhileBlocked the other tasks that ended in that time
 */
record IncidentText(Incident facts, Circumstances circumstances, long timeBlocked, long servedWhileBlocked) {
    private static final double BURST_IS_MORE_BY = 1.5;
    private static final double SLOW_IS_LONGER_BY = 2;
    private static final double LEAST_GAIN = 1.1;

    Incident incident() {
        Incident.Load load = facts.load();
        String when = Instant.ofEpochSecond(facts.began() / 1000) + ", for " + duration(lasted())
                + switch (facts.state()) {
                    case OPEN -> " so far";
                    case ENDED -> "";
                    case UNFINISHED -> " or more";
                };
        List<String> lines = new ArrayList<>();
        lines.add(when + ": " + facts.pool() + (facts.state() == Incident.State.OPEN ? " has " : " had ") + trouble()
                + ".");
        for (Wait wait : facts.waits()) {
            lines.add((lines.size() == 1 ? "Cause: " : "Also: ") + describe(wait) + ".");
        }
        lines.add("Load: " + load(load) + ".");
        lines.add("Agent: " + action(load) + ".");
        lines.add("Next: " + Remedy.of(facts, circumstances) + ".");
        return new Incident(
                facts.id(),
                facts.pool(),
                facts.state(),
                facts.began(),
                facts.ended(),
                facts.verdict(),
                facts.endpoints(),
                facts.waits(),
                load,
                lines);
    }

    /** For the log, as it begins. */
    String opening() {
        return "the pool has " + trouble() + cause() + rejections();
    }

    /** For the log, once it is over. */
    String closing() {
        return "for " + duration(lasted()) + " the pool had " + trouble() + cause() + rejections() + "; the agent "
                + action(facts.load()) + "; next, " + Remedy.of(facts, circumstances);
    }

    private String cause() {
        return facts.waits().isEmpty() ? "" : ", with " + describe(facts.waits().get(0));
    }

    private String rejections() {
        long rejected = facts.load().rejected();
        return rejected == 0 ? "" : "; it rejected " + count(rejected, "task");
    }

    private String describe(Wait wait) {
        boolean keepsOthersOut = wait.holdsConnection() && Remedy.anyAwaitConnections(facts);
        return wait.describe() + (keepsOthersOut ? ", each with a connection that others wait for" : "");
    }

    private long lasted() {
        return (facts.ended() - facts.began()) * Nanos.MILLI;
    }

    private double arrivalRate() {
        return Nanos.perSecond(facts.load().submitted(), Math.max(Nanos.SECOND, lasted()));
    }

    private String trouble() {
        Incident.Load load = facts.load();
        boolean slower =
                load.usualRunSeconds() > 0 && load.meanRunSeconds() > SLOW_IS_LONGER_BY * load.usualRunSeconds();
        boolean burst = load.usualArrivalRate() > 0 && arrivalRate() > BURST_IS_MORE_BY * load.usualArrivalRate();
        String what = switch (facts.verdict()) {
            case FAULTY -> "stuck workers";
            case DOWNSTREAM -> "a slow dependency";
            case CPU_BOUND -> "too little CPU";
            default -> burst ? "a burst" : slower ? "slow tasks" : "too few threads";
        };
        return what + (facts.endpoints().isEmpty() ? "" : " at " + String.join(", ", facts.endpoints()));
    }

    private String load(Incident.Load load) {
        List<String> parts = new ArrayList<>();
        String before = load.usualArrivalRate() == 0 ? "" : " against " + number(load.usualArrivalRate()) + "/s before";
        parts.add(count(load.submitted(), "task") + " arrived"
                + (lasted() < Nanos.SECOND || load.submitted() == 0
                        ? ""
                        : ", at " + number(arrivalRate()) + "/s" + before));
        parts.add("up to " + load.mostBusy() + " ran at once");
        parts.add(load.completed() + " ended"
                + (load.meanRunSeconds() == 0 ? "" : " after a mean run of " + seconds(load.meanRunSeconds()))
                + (load.meanRunSeconds() == 0 || load.usualRunSeconds() == 0
                        ? ""
                        : " against " + seconds(load.usualRunSeconds())));
        if (load.mostQueued() > 0) {
            parts.add("up to " + load.mostQueued() + " queued"
                    + (load.longestWaitSeconds() == 0 ? "" : ", for up to " + seconds(load.longestWaitSeconds())));
        }
        if (load.rejected() > 0) {
            parts.add(load.rejected() + " rejected");
        }
        return String.join("; ", parts);
    }

    private String action(Incident.Load load) {
        List<String> done = new ArrayList<>();
        if (load.mostBorrowed() > 0) {
            done.add("lent up to " + count(load.mostBorrowed(), "thread"));
        }
        if (load.mostHeld() > 0) {
            done.add("held up to " + count(load.mostHeld(), "request"));
        }
        if (load.refused() > 0) {
            done.add("refused " + count(load.refused(), "late request"));
        }
        if (done.isEmpty()) {
            String because = circumstances.watchedBecause();
            return because == null ? "lent no thread" : "only watched, because " + because;
        }
        return String.join(", ", done) + (load.mostBorrowed() > 0 ? "; " + gain(load) : "");
    }

    /** A dependency that extra callers slow down would make the bare pool look worse than it is, so its usual speed counts then. */
    private String gain(Incident.Load load) {
        String own = "the pool's own " + count(load.size(), "thread");
        if (servedWhileBlocked > 0 && 2 * timeBlocked >= lasted()) {
            return "that served " + count(servedWhileBlocked, "other task") + " in the " + duration(timeBlocked)
                    + " for which slow or stuck ones would have taken " + own;
        }
        double run = facts.verdict() == Verdict.SATURATED
                ? load.meanRunSeconds()
                : Math.min(load.meanRunSeconds(), load.usualRunSeconds());
        long bare = run == 0 ? Long.MAX_VALUE : Math.round(load.size() * (lasted() / run / Nanos.SECOND));
        long served = load.completed() - load.refused();
        return served > LEAST_GAIN * bare
                ? "so " + count(served, "task") + " ended, where " + own + " had time for about " + bare
                : "no gain can be shown" + (facts.state() == Incident.State.OPEN ? " yet" : "");
    }

    private static String seconds(double seconds) {
        return duration(seconds * Nanos.SECOND);
    }
}
