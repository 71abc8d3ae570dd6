package io.safca.loop;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;

import io.safca.endpoint.Admission;
import io.safca.endpoint.EndpointState;
import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.model.Sample;
import io.safca.pool.Pool;
import io.safca.probe.SlowEndpointSummary;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Deadline;
import io.safca.protocol.settings.Mode;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.settings.EffectiveSettings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells when an endpoint's limit begins to hold requests back, when it is over, and of other refusals. */
final class EndpointReports {
    private static final long REFUSALS_EVERY = 60 * Nanos.SECOND;

    /** On virtual threads nothing fills up, so this many requests of this age are what makes a stall worth a line. */
    private static final int MANY_STALLED = 10;

    private static final long LONG_STALL = Nanos.SECOND;

    private final Pool pool;
    private final EventLog events;
    private final DeadlineAdvice deadlineAdvice;
    private final Map<String, Episode> open = new HashMap<>();
    private final Map<String, Long> refusedBefore = new HashMap<>();
    private long refusalsTold;
    private long refusalsToldAt = -REFUSALS_EVERY;

    private static final class Episode {
        final long began;
        int mostHeld;
        long refused;

        Episode(long began) {
            this.began = began;
        }
    }

    EndpointReports(Pool pool, EventLog events) {
        this.pool = pool;
        this.events = events;
        this.deadlineAdvice = new DeadlineAdvice(pool, events);
    }

    void look(Sample sample, EffectiveSettings effective) {
        Admission admission = pool.requests().admission();
        if (admission == null) {
            return;
        }
        long refused = admission.refused();
        Set<String> slow = new HashSet<>();
        for (EndpointState endpoint : admission.states(sample.now(), /* onlySlow= */ true)) {
            slow.add(endpoint.name());
            follow(endpoint, sample.now(), effective);
        }
        reportRefusals(refused, sample.now(), effective);
        refusedBefore.keySet().retainAll(slow);
        for (String name : Set.copyOf(open.keySet())) {
            Episode episode = slow.contains(name) ? null : open.remove(name);
            if (episode != null) {
                report(name + " has recovered after " + duration(sample.now() - episode.began) + ", with up to "
                        + count(episode.mostHeld, "request") + " held and " + episode.refused + " refused");
            }
        }
        deadlineAdvice.consider(sample, effective, pool.requests());
    }

    private void follow(EndpointState endpoint, long now, EffectiveSettings effective) {
        long refused = endpoint.refused() - refusedBefore.computeIfAbsent(endpoint.name(), first -> endpoint.refused());
        Episode episode = open.get(endpoint.name());
        String consequence = episode == null ? consequence(endpoint, refused, effective) : null;
        if (consequence != null) {
            episode = new Episode(now);
            open.put(endpoint.name(), episode);
            report(SlowEndpointSummary.describe(endpoint) + "; " + consequence);
        }
        if (episode != null) {
            episode.mostHeld = Math.max(episode.mostHeld, endpoint.held());
            episode.refused = refused;
        }
    }

    /** Null while its slowness has none that is worth a line. */
    private @Nullable String consequence(EndpointState endpoint, long refused, EffectiveSettings effective) {
        if (endpoint.limit() != EndpointState.NO_LIMIT && (endpoint.held() > 0 || refused > 0)) {
            return "its limit is " + endpoint.limit() + ", and further requests are held, "
                    + (effective.settings().deadline().refusesLate()
                            ? "or refused once they are late"
                            : "so that the other endpoints are served");
        }
        return stallsWithNoLimit(endpoint) && effective.settings().mode() != Mode.OFF
                ? "in a pool with no size it has no limit, unless a deadline applies to it"
                : null;
    }

    private boolean stallsWithNoLimit(EndpointState endpoint) {
        return !pool.shape().hasSize()
                && endpoint.limit() == EndpointState.NO_LIMIT
                && endpoint.stalled()
                && endpoint.running() >= MANY_STALLED
                && endpoint.medianAge() >= LONG_STALL;
    }

    /** A healthy endpoint has no episode to tell of them, though its requests can be late from their wait alone. */
    private void reportRefusals(long refused, long now, EffectiveSettings effective) {
        if (!open.isEmpty()) {
            refusalsTold = refused;
        } else if (refused > refusalsTold && now - refusalsToldAt >= REFUSALS_EVERY) {
            report(count(refused - refusalsTold, "request") + " could not meet the deadline of "
                    + Deadline.format(effective.settings().deadline().nanos()) + ", and got 503");
            refusalsTold = refused;
            refusalsToldAt = now;
        }
    }

    private void report(String what) {
        events.report(pool.name().toString(), Author.AGENT, Event.ENDPOINT, "", what);
    }
}
