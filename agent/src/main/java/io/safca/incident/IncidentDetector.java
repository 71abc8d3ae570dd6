package io.safca.incident;

import io.safca.endpoint.Admission;
import io.safca.endpoint.EndpointState;
import io.safca.model.Assessment;
import io.safca.model.IncidentStatus;
import io.safca.model.Sample;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import io.safca.protocol.state.Wait;
import io.safca.reconfig.settings.EffectiveSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds where one pool's incidents begin and end. It belongs to the loop.
 *
 * <pre>
 *   calm ──pressure──▶ suspected ──it lasts, or work is lost──▶ open ──a calm spell──▶ calm
 * </pre>
 */
public final class IncidentDetector {
    /** Pressure must last this long, and fill most of its time, or it is only a clump of tasks. */
    private static final long LASTING = Nanos.SECOND;

    /** A pool that keeps its size was built to queue tasks for a moment. */
    private static final long LONG_WAIT = Nanos.SECOND / 2;

    /** Serial and guarded pools queue tasks, discard them or have the caller run them as a matter of course. */
    private static final long LONG_WAIT_BY_DESIGN = 10 * Nanos.SECOND;

    private static final long CALM_SPELL = 5 * Nanos.SECOND;

    /** Trouble that comes back within this time must stay away for as long, so that a job which recurs is one incident and not hundreds. */
    static final long RELAPSE = 60 * Nanos.SECOND;

    private final Pool pool;
    private final Incidents incidents;
    private final UsualLoad usual = new UsualLoad();
    private @Nullable Episode episode;
    private boolean open;
    private boolean relapse;
    private long count;
    private long pressureAt;
    private long endedAt = -RELAPSE;
    private long refusedBefore;

    public IncidentDetector(Pool pool, Incidents incidents) {
        this.pool = pool;
        this.incidents = incidents;
    }

    /** Whether it needs further looks, though the pool may be idle. */
    public boolean isFollowing() {
        return episode != null;
    }

    public IncidentStatus status() {
        if (!open || episode == null) {
            return count == 0 ? IncidentStatus.NONE : new IncidentStatus(count, "", "");
        }
        Wait cause = episode.cause();
        return cause == null
                ? new IncidentStatus(count, "no worker has been found at work", Wait.Kind.OTHER.name())
                : new IncidentStatus(count, cause.describe(), cause.kind().name());
    }

    public void look(Sample sample, Assessment assessment, EffectiveSettings effective) {
        Observation seen = observe(sample, assessment);
        if (effective.settings().mode() == Mode.OFF) {
            close();
            return;
        }
        long now = sample.now();
        Episode present = episode;
        if (present == null && !(seen.underPressure() && (seen.troubled() || seen.losesWork()))) {
            usual.add(sample);
            return;
        }
        Circumstances circumstances = Circumstances.of(pool, effective, seen.verdict());
        if (present == null) {
            present = new Episode(pool, usual, circumstances, now);
            episode = present;
            relapse = now - endedAt < RELAPSE;
        }
        present.add(seen, circumstances);
        pressureAt = seen.underPressure() && (seen.troubled() || seen.losesWork()) ? now : pressureAt;
        if (!open && isIncident(seen, present, effective) && incidents.open(present, now)) {
            open = true;
            count++;
        }
        if (open) {
            incidents.follow(present);
        } else {
            usual.add(sample);
        }
        boolean sparse = present.duration() > 2 * Math.max(LASTING, present.timeUnderPressure());
        if (open ? now - pressureAt >= (relapse ? RELAPSE : CALM_SPELL) : sparse || now - pressureAt >= LASTING) {
            close();
        }
    }

    private Observation observe(Sample sample, Assessment assessment) {
        Admission admission = pool.requests().admission();
        long refused = admission == null ? 0 : admission.refused();
        List<String> slow = admission == null || sample.slowEndpoints().running() == 0
                ? List.of()
                : admission.states(sample.now(), /* onlySlow= */ true).stream()
                        .filter(each -> each.held() > 0
                                || 4 * each.running() >= sample.slowEndpoints().running())
                        .map(EndpointState::name)
                        .toList();
        Observation seen = new Observation(
                sample,
                assessment,
                Math.max(0, pool.lifecycle().loan() - pool.standingLoan()),
                refused - refusedBefore,
                slow);
        refusedBefore = refused;
        return seen;
    }

    private boolean isIncident(Observation seen, Episode suspected, EffectiveSettings effective) {
        Kind kind = pool.shape().kind();
        boolean felt = (effective.wouldBeManaged() && !pool.shape().onlyGetsReplacements())
                || seen.verdict() == Verdict.FAULTY
                || !seen.slowEndpoints().isEmpty()
                || seen.sample().queue().oldestWait()
                        >= (kind == Kind.ORDINARY || kind == Kind.REQUEST ? LONG_WAIT : LONG_WAIT_BY_DESIGN);
        boolean mayDiscard = (kind == Kind.SERIAL || kind == Kind.GUARDED)
                && seen.refused() == 0
                && suspected.timeUnderPressure() < LONG_WAIT_BY_DESIGN;
        return (seen.losesWork() && !mayDiscard)
                || (seen.underPressure() && seen.troubled() && felt && suspected.timeUnderPressure() >= LASTING);
    }

    public void poolEnded() {
        if (open) {
            incidents.endsWith(pool, pressureAt);
        }
        close();
    }

    private void close() {
        Episode present = episode;
        if (open && present != null) {
            incidents.close(present);
            endedAt = pressureAt;
        }
        episode = null;
        open = false;
    }
}
