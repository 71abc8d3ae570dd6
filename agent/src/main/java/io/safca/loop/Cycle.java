package io.safca.loop;

import io.safca.endpoint.Admission;
import io.safca.export.FlightEvents;
import io.safca.feed.RuleFeed;
import io.safca.incident.IncidentDetector;
import io.safca.jmx.AgentComponents;
import io.safca.model.Decision;
import io.safca.model.Lease;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.plugin.PolicyJar;
import io.safca.policy.planner.Planner;
import io.safca.pool.Pool;
import io.safca.probe.PoolProbe;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Deadline;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.state.Kind;
import io.safca.protocol.state.Verdict;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.EffectiveSettings;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Monitor, analyse, plan and execute for one pool, and when to do so next. It belongs to the loop. */
public final class Cycle {
    private static final long SHORTEST_GAP = 2 * Nanos.MILLI;

    /** For a pool that is quiet, but whose queue nobody waits on: the application may add to it directly. */
    private static final long STANDING_BY = 250 * Nanos.MILLI;

    private static final long LONG_WAIT = 100 * Nanos.MILLI;

    private final Pool pool;
    private final Parts parts;
    private final AgentComponents agent;
    private final PoolProbe probe;

    /** Null until the first run, and while the cycle is {@linkplain #shrink shrunk}. */
    private @Nullable Analysis analysis;

    private long ranAt;
    private long due;
    private boolean listed;
    private boolean wasLate;
    private boolean wasStranded;
    private Architecture lastArchitecture = Architecture.HSHA;
    private Set<Architecture> architectures;

    /** What all cycles share. */
    public record Parts(
            AgentComponents agent,
            RuleFeed rules,
            FlightEvents flight,
            PolicyJar policies,
            InclusionAdvice inclusion,
            Runnable watchExceptions,
            long interval) {}

    private record Analysis(
            Planner planner,
            PoolEventRecorder recorder,
            FailureReports failures,
            EndpointReports endpoints,
            IncidentDetector incidents) {}

    Cycle(Pool pool, Parts parts) {
        this.pool = pool;
        this.agent = parts.agent;
        this.parts = parts;
        this.architectures = pool.history().architectures();
        this.probe = new PoolProbe(pool, parts.interval);
        agent.reconfigurer().adopt(pool);
        agent.catalog().jvm().add(probe);
        parts.rules.created(pool);
    }

    private Analysis analysis() {
        if (analysis == null) {
            Planner planner = new Planner(
                    parts.interval,
                    name -> parts.policies.policy(
                            name,
                            pool.name().toString(),
                            parts.interval,
                            () -> probe.assessment().verdict(),
                            pool::signal));
            analysis = new Analysis(
                    planner,
                    new PoolEventRecorder(pool, agent.events()),
                    new FailureReports(pool, agent),
                    new EndpointReports(pool, agent.events()),
                    new IncidentDetector(pool, agent.incidents()));
        }
        return analysis;
    }

    /**
     * Lets go of what an idle pool can do without. What its policy has learned stays if the pool serves requests, has had a loan or an incident,
     * or has a deadline or a policy of the operator's choice. Any other is analysed as a new pool when it wakes.
     */
    void shrink() {
        probe.shrink();
        PoolSettings settings = agent.reconfigurer().effective(pool).settings();
        if (pool.shape().kind() != Kind.REQUEST
                && pool.requests().admission() == null
                && architectures.size() == 1
                && !probe.hasHadIncident()
                && settings.deadline().nanos() == 0
                && settings.policy().equals(PolicyName.AUTO)) {
            analysis = null;
        }
    }

    Pool pool() {
        return pool;
    }

    /** {@link Nanos#NEVER} while the pool is idle. */
    long due() {
        return due;
    }

    void hurry() {
        due = Math.min(due, ranAt + SHORTEST_GAP);
    }

    /** Returns false when the pool has ended, and is not to be run again. */
    boolean run(long pausedAt) {
        long now = Nanos.now();
        wasLate = !wasLate && ranAt != 0 && pausedAt > ranAt;
        ranAt = now;
        due = now + Decision.USUAL_LOOK;
        listed = listed || agent.catalog().list(probe, now);
        if (pool.ended() && pool.workers().isEmpty()) {
            probe.close();
            analysis().recorder.close();
            analysis().incidents.poolEnded();
            probe.noteIncidents(analysis().incidents.status());
            agent.reconfigurer().forget(pool);
            agent.blindSpots().withdraw(pool.name().toString());
            parts.rules.ended(pool);
            agent.catalog().ended(probe, now);
            return false;
        }
        try {
            manage(now);
        } catch (RuntimeException | LinkageError e) {
            pool.fault(e);
            due = now + Nanos.SECOND;
        }
        return true;
    }

    private void manage(long now) {
        Reconfigurer reconfigurer = agent.reconfigurer();
        Throwable fault = pool.takeFault();
        if (fault != null) {
            reconfigurer.faulted(pool, lastArchitecture, fault);
        }
        reconfigurer.expirePin(pool, now);
        EffectiveSettings effective = reconfigurer.effective(pool);
        reviewEndpoints(effective, now);
        int ceiling = effective.managed()
                ? analysis().planner.ceiling(effective.ceiling(), effective.settings())
                : effective.ceiling();
        Sample sample = probe.sample(ceiling, wasLate);
        Lease lease = effective.managed() ? reconfigurer.leases().of(pool, now) : null;
        Planner.Advice wanted = analysis().planner.advise(sample, effective.settings(), lease);
        reconfigurer.leases().report(pool, analysis().planner.exploring());
        conclude(wanted);
        agent.catalog().record(probe, sample);
        Planner.Advice advice = confine(wanted, effective, sample);
        if (effective.managed()) {
            parts.watchExceptions.run();
            pool.guard().review(advice.replacements(), now);
        }
        Reconfigurer.Outcome outcome =
                reconfigurer.follow(pool, effective, advice.decision().plan(), ceiling, advice.who());
        if (outcome == Reconfigurer.Outcome.STALE) {
            hurry();
            return;
        }
        analysis()
                .recorder
                .record(
                        sample,
                        outcome == Reconfigurer.Outcome.FOLLOWED ? advice : advice.instead(Decision.quiet(Plan.HSHA)),
                        effective);
        analysis().failures.look(now);
        analysis().endpoints.look(sample, effective);
        analysis().incidents.look(sample, advice.assessment(), effective);
        boolean firstIncident = probe.noteIncidents(analysis().incidents.status());
        if (probe.endpoints().update(now) || firstIncident) {
            agent.catalog().changed();
        }
        parts.inclusion.consider(pool, effective, sample, advice);
        ServerPoolReview.look(pool, effective, agent.blindSpots());
        deferLateTasks(effective, now);
        lastArchitecture = pool.architecture();
        giveResidentIfStranded(sample, effective);
        pool.review().run(now);
        schedule(sample, advice, effective);
        due = lease == null ? due : Math.min(due, lease.until());
    }

    /** Where the hook refuses late requests, that clears the queue sooner. */
    private void deferLateTasks(EffectiveSettings effective, long now) {
        Deadline deadline = effective.settings().deadline();
        boolean refused = deadline.refusesLate() && pool.requests().admission() != null;
        pool.meter()
                .deferAfter(
                        effective.managed() && !refused ? analysis().planner.longestWait(deadline.nanos()) : 0, now);
    }

    /** After a pause of the JVM every request looks old. */
    private void reviewEndpoints(EffectiveSettings effective, long now) {
        Admission admission = pool.requests().admission();
        if (admission != null && !wasLate) {
            boolean saturated = pool.meter().oldestWait(now) > LONG_WAIT
                    && (analysis().planner.threadsDoNotHelp() || effective.learnedLimit() > 0);
            admission.review(now, analysis().planner.isCpuScarce(), saturated);
        }
    }

    private Planner.Advice confine(Planner.Advice wanted, EffectiveSettings effective, Sample sample) {
        if (effective.breaksDeadlocks()) {
            return wanted.onlyForDeadlocks();
        }
        if (effective.pin() != null) {
            return wanted;
        }
        Planner.Advice advice = pool.shape().onlyGetsReplacements() ? wanted.onlyReplacements() : wanted;
        return effective.learnedLimit() == 0
                ? advice
                : advice.within(
                        Math.max(0, effective.learnedLimit() - sample.workers().size()));
    }

    private void conclude(Planner.Advice advice) {
        Verdict before = probe.assessment().verdict();
        probe.conclude(advice.assessment(), advice.decision().plan());
        if (before != advice.assessment().verdict()) {
            parts.rules.verdictChanged(pool, before, advice.assessment());
            parts.flight.verdictChanged(pool.name().toString(), before, advice.assessment());
        }
        Set<Architecture> had = pool.history().architectures();
        if (!had.equals(architectures)) {
            architectures = had;
            agent.catalog().changed();
        }
    }

    /** Seen twice, since a worker that is being started is not there yet. */
    private void giveResidentIfStranded(Sample sample, EffectiveSettings effective) {
        boolean stranded = pool.shape().seesArrivals()
                && sample.queue().length() > 0
                && sample.workers().residents() + sample.workers().borrowed() == 0;
        if (stranded
                && wasStranded
                && pool.shape().lendable()
                && effective.settings().mode() == Mode.MANAGE) {
            pool.review().startResident();
        }
        wasStranded = stranded;
    }

    private void schedule(Sample sample, Planner.Advice advice, EffectiveSettings effective) {
        boolean moving = sample.counts().submitted() + sample.counts().completed() > 0
                || sample.queue().length() > 0;
        boolean quiet =
                !moving && sample.workers().borrowed() + sample.slowEndpoints().held() == 0 && listed;
        long wait = Math.min(
                Math.min(parts.interval, Decision.USUAL_LOOK), advice.decision().lookAgainIn());
        pool.loopSignal().setSuspended(quiet);
        if (quiet && !probe.hasNews()) {
            boolean settled = advice.assessment().verdict() == Verdict.IDLE
                    && probe.ratesAreZero()
                    && !pool.requests().anyInFlight()
                    && !analysis().recorder.inBurst()
                    && !analysis().incidents.isFollowing();
            if (!pool.review().canBeSuspended()) {
                wait = STANDING_BY;
            } else {
                wait = settled ? Nanos.NEVER : Math.min(parts.interval, Nanos.SECOND) / 2;
            }
        }
        Pin pin = effective.settings().pin();
        due = Math.min(
                Math.min(Nanos.NEVER, sample.now() + Math.max(SHORTEST_GAP, wait)),
                pin == null ? Nanos.NEVER : pin.until());
    }

    /** Notices what an idle pool cannot signal. */
    void sweep() {
        if (pool.adapter().isGone()) {
            pool.end();
        } else if (due == Nanos.NEVER) {
            probe.tidy();
            if (pool.meter().quickBacklog() > 0 || pool.review().hasDeadWorker()) {
                pool.signal();
            }
        }
    }
}
