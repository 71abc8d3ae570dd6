package io.safca.jmx;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;

import io.safca.model.Assessment;
import io.safca.model.Event;
import io.safca.model.Lease;
import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.probe.EndpointProbe;
import io.safca.probe.PoolProbe;
import io.safca.probe.worker.WorkerReport;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.EndpointReport;
import io.safca.protocol.state.Gauges;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.settings.RemedyText;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pool in a few lines: its verdict, its workers, its queue, and what the agent did or would do. */
final class PoolExplanation {
    private static final int EVENTS_SHOWN = 3;

    private PoolExplanation() {}

    static String of(
            PoolProbe probe, EffectiveSettings effective, @Nullable String veto, @Nullable Lease lease, EventLog log) {
        Pool pool = probe.pool();
        Assessment assessment = probe.assessment();
        Gauges gauges = probe.gauges();
        List<String> lines = new ArrayList<>();
        lines.add(pool.name() + " is " + assessment.verdict() + ": " + assessment.why() + ".");
        lines.add(count(gauges.threads(), "thread") + " (" + gauges.busy() + " busy, " + gauges.borrowed()
                + " borrowed); " + queue(pool, gauges) + rejections(probe.counts()) + ".");
        probe.endpoints().all().stream()
                .map(EndpointProbe::report)
                .filter(each -> each.held() > 0 || !each.state().equals("NORMAL"))
                .forEach(each -> lines.add(endpoint(each)));
        WorkerReport.of(pool).forEach(line -> lines.add(line + "."));
        lines.add(pool.ended() ? "The pool has terminated." : agent(probe, effective));
        String remedy = pool.ended() ? null : RemedyText.toInclude(pool, effective, assessment.verdict());
        if (remedy != null && (assessment.verdict() == Verdict.SATURATED || assessment.verdict() == Verdict.FAULTY)) {
            lines.add("The agent can help: " + remedy);
        }
        if (effective.learnedLimit() > 0) {
            lines.add("Its tasks failed with more than " + count(effective.learnedLimit(), "thread")
                    + ", so no policy gives it more. To lift that limit, run: " + RemedyText.toLiftLimit(pool));
        }
        if (veto != null) {
            lines.add("It is lent no thread, because " + veto + ".");
        }
        if (effective.standingLoan() > 0) {
            lines.add("It has a standing loan of " + count(effective.standingLoan(), "thread") + ", beside its own "
                    + pool.shape().size() + ".");
        }
        if (lease != null && effective.managed()) {
            lines.add("A fleet's budget has leased it " + count(lease.threads(), "thread")
                    + (lease.until() == Nanos.NEVER
                            ? ", until the peers change that."
                            : ", for " + duration(lease.until() - Nanos.now()) + " unless that is renewed."));
        }
        List<Event> events = log.since(0).stream()
                .filter(event -> event.pool().equals(pool.name().toString()))
                .toList();
        for (Event event : events.subList(Math.max(0, events.size() - EVENTS_SHOWN), events.size())) {
            lines.add(duration((double)
                            Duration.between(event.time(), Instant.now()).toNanos()) + " ago, " + event.story() + ".");
        }
        return String.join("\n", lines);
    }

    private static String endpoint(EndpointReport endpoint) {
        return endpoint.route() + " has " + count(endpoint.running(), "request") + " running and " + endpoint.held()
                + " held" + (endpoint.limit() == 0 ? "" : ", with a limit of " + endpoint.limit())
                + (endpoint.refused() == 0 ? "" : "; " + endpoint.refused() + " refused so far") + ".";
    }

    private static String queue(Pool pool, Gauges gauges) {
        if (gauges.queueLength() == 0) {
            return "the queue is empty";
        }
        long oldest = pool.meter().oldestWait(Nanos.now());
        return count(gauges.queueLength(), "task") + " queued"
                + (oldest > 0 ? ", the oldest for " + duration(oldest) : "");
    }

    private static String rejections(Counts counts) {
        return counts.rejected() == 0
                ? ""
                : "; " + counts.rejected() + " of " + count(counts.submitted(), "task") + " rejected so far";
    }

    private static String agent(PoolProbe probe, EffectiveSettings effective) {
        Pool pool = probe.pool();
        String policy = "policy " + effective.settings().policy();
        if (!effective.managed()) {
            String would = pool.shape().lendable()
                    ? " Otherwise " + policy + " would " + intent(probe.wanted(), pool, effective) + "."
                    : "";
            return "The pool is only watched, because " + effective.watchedBecause() + "." + would;
        }
        Pin pin = effective.pin();
        String obstacle = pool.lifecycle().obstacle();
        return (pin != null
                        ? "Pinned as " + pin + ", with a ceiling of " + count(effective.ceiling(), "thread") + "."
                        : "In " + pool.architecture() + "; " + policy + " will " + intent(pool.plan(), pool, effective)
                                + ".")
                + (obstacle == null ? "" : " No thread can be lent now: " + obstacle + ".");
    }

    /** A plan is only the next step, so it must not read as all that the policy will do. */
    static String intent(Plan plan, Pool pool, EffectiveSettings effective) {
        int size = pool.shape().size() + effective.standingLoan();
        int extra = Math.min(plan.extra(), effective.ceiling() - size);
        if (pool.shape().onlyGetsReplacements() && effective.settings().policy().equals(PolicyName.AUTO)) {
            return "replace stuck workers once tasks wait, and lend no other thread";
        }
        if (plan.trigger() instanceof Plan.Trigger.QueueFull) {
            return "switch to DTC while the queue is full";
        }
        if (plan.trigger() instanceof Plan.Trigger.Backlog && extra > 0) {
            boolean mayGrow = size + extra < effective.ceiling() && effective.learnedLimit() == 0;
            return "lend up to " + count(extra, "thread") + " to tasks that wait"
                    + (mayGrow ? ", and more if those help" : "");
        }
        if (plan.atRest() == Architecture.HSHA) {
            PolicyName policy = effective.settings().policy();
            if (policy.label().equals("manual") || effective.ceiling() <= size) {
                return "lend no thread";
            }
            return policy.equals(PolicyName.AUTO)
                    ? "lend threads once tasks wait, if more would help"
                    : "lend threads once it finds a need";
        }
        return "run it as " + plan.architecture() + " with up to " + count((long) size + extra, "thread");
    }
}
