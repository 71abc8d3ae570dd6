package io.safca.policy.planner;

import static io.safca.protocol.settings.Threshold.RATE_RISE;

import io.safca.limit.Baseline;
import io.safca.model.Assessment;
import io.safca.model.Decision;
import io.safca.model.Lease;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.policy.Policy;
import io.safca.policy.auto.Auto;
import io.safca.policy.burst.BurstPolicy;
import io.safca.policy.burst.RateTest;
import io.safca.policy.evidence.Evidence;
import io.safca.policy.queue.QueuePolicy;
import io.safca.policy.recovery.RecoveryPolicy;
import io.safca.policy.rescue.DeadlockRescue;
import io.safca.policy.rescue.Rescue;
import io.safca.policy.tcc.Tcc;
import io.safca.protocol.Text;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.settings.Thresholds;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Analyses and plans for one pool. {@code auto} sees every sample whatever the policy is, because the verdict rests on its
 * findings; so it also has a history from the moment at which it is chosen.
 */
public final class Planner {
    /** Of the time that the deadline leaves. The rest is for the way to the pool and back. */
    private static final double WAIT_SHARE = 0.75;

    private final long interval;
    private final Function<PolicyName, Policy> usersOwn;
    private final Evidence evidence = new Evidence();
    private final Rescue rescue = new Rescue(evidence);
    private final Auto auto = new Auto(evidence, rescue);
    private final Diagnosis diagnosis = new Diagnosis(evidence, rescue);
    private final DeadlockRescue deadlocks = new DeadlockRescue();
    private final LeaseLimiter leaseLimiter = new LeaseLimiter(evidence, rescue);
    private @Nullable Choice choice;
    private @Nullable Policy policy;
    private int replaced;

    /**
     * What to do about a sample, and what it shows.
     *
     * @param who the policy that decided, {@code agent} for the upkeep of a pin, or {@code fleet} for news of a lease
     * @param replacements how many threads of the plan stand in for stuck workers
     * @param forDeadlocks what proven deadlocks alone call for
     */
    public record Advice(
            Decision decision, String who, Assessment assessment, int replacements, Decision forDeadlocks) {
        public Advice instead(Decision other) {
            return new Advice(other, who, assessment, replacements, forDeadlocks);
        }

        public Advice onlyForDeadlocks() {
            return new Advice(forDeadlocks, "agent", assessment, replacements, forDeadlocks);
        }

        public Advice onlyReplacements() {
            return within(Math.max(0, replacements - forDeadlocks.plan().extra()));
        }

        /** With no more extra threads than that, beside those for proven deadlocks. */
        public Advice within(int mostExtra) {
            Plan plan = decision.plan();
            int most = mostExtra + forDeadlocks.plan().extra();
            if (plan.extra() <= most) {
                return this;
            }
            return mostExtra == 0
                    ? onlyForDeadlocks()
                    : instead(new Decision(
                            new Plan(plan.architecture(), most, plan.trigger()),
                            decision.reason(),
                            decision.lookAgainIn()));
        }
    }

    /** A policy starts afresh when any of these changes. */
    private record Choice(PolicyName name, Thresholds thresholds, boolean pinned) {}

    /** {@code usersOwn} makes a policy that is not the agent's. */
    public Planner(long interval, Function<PolicyName, Policy> usersOwn) {
        this.interval = interval;
        this.usersOwn = usersOwn;
    }

    /** The plan for a pool of which nothing is known yet, or whose settings have just changed. */
    public static Plan opening(PoolSettings settings, int capacity) {
        Pin pin = settings.pin();
        if (pin != null) {
            return Plan.of(pin.architecture());
        }
        return settings.policy().equals(PolicyName.SAFCA_Q)
                ? new QueuePolicy(settings.thresholds()).plan(capacity)
                : Plan.HSHA;
    }

    /** Where the router takes a pool when it leaves HSHA by itself. A slow thread can do that after its plan has been withdrawn. */
    public static Architecture flipsTo(PoolSettings settings) {
        return settings.policy().equals(PolicyName.SAFCA_Q) ? Architecture.DTC : Architecture.ELASTIC;
    }

    /** Workers in stuck or far slower tasks do not count against the default ceiling, until they have doubled it. */
    public int ceiling(int configured, PoolSettings settings) {
        return settings.ceiling().given() ? configured : configured + Math.min(configured, evidence.stuck.overtaken());
    }

    /** {@code lease} is null unless a fleet's budget limits the pool. */
    public Advice advise(Sample sample, PoolSettings settings, @Nullable Lease lease) {
        evidence.add(sample);
        rescue.add(sample);
        Decision automatic = auto.decide(sample);
        Assessment assessment = diagnosis.assess(sample);
        Pin pin = settings.pin();
        Choice chosen = new Choice(settings.policy(), settings.thresholds(), pin != null);
        if (!chosen.equals(choice)) {
            choice = chosen;
            policy = create(chosen);
        }
        if (policy instanceof Tcc tcc) {
            tcc.hold(lease, sample);
        }
        Decision own = pin != null
                ? keep(pin, sample)
                : Objects.requireNonNull(policy) == auto ? automatic : policy.decide(sample);
        Decision limited = leaseLimiter.limit(own, sample, lease, pin != null);
        String who = pin != null ? "agent" : settings.policy().toString();
        return new Advice(
                limited,
                own.reason() == null && limited.reason() != null ? "fleet" : who,
                assessment,
                rescue.extra(sample, 0),
                deadlocks.decide(sample));
    }

    /**
     * How long a task may wait in the queue and still end within the deadline, with a margin for the uneven ones; 0 if none is late. That is
     * so until the run time is known, and where tasks never meet the deadline.
     */
    public long longestWait(long deadline) {
        Baseline baseline = evidence.baseline;
        if (!baseline.known() || baseline.mean() >= deadline) {
            return 0;
        }
        double left = deadline - baseline.mean() * (1 + 2 * baseline.variation());
        return (long) Math.max(WAIT_SHARE * left, (deadline - baseline.mean()) / 4);
    }

    /** Whether the workers have nearly used up the processors. */
    public boolean isCpuScarce() {
        return evidence.cpu.scarce();
    }

    /** Whether more threads are known not to raise the pool's throughput. */
    public boolean threadsDoNotHelp() {
        return evidence.cpu.bound() || evidence.limit.bottleneck() != null;
    }

    public Lease.Exploring exploring() {
        return policy instanceof Tcc tcc ? tcc.exploring() : Lease.Exploring.NOT;
    }

    private Policy create(Choice chosen) {
        Thresholds thresholds = chosen.thresholds;
        return switch (chosen.name.label()) {
            case "auto" -> auto;
            case "safca-q" -> new QueuePolicy(thresholds);
            case "safca-a" -> new BurstPolicy(interval, new RateTest.Change(thresholds.share(RATE_RISE)), thresholds);
            case "safca-b" -> new BurstPolicy(interval, new RateTest.Deviation(), thresholds);
            case "safca-r" -> new RecoveryPolicy(interval);
            case "tcc" -> new Tcc(thresholds, evidence, rescue);
            case "manual" -> sample -> Decision.quiet(Plan.HSHA);
            default -> usersOwn.apply(chosen.name);
        };
    }

    private Decision keep(Pin pin, Sample sample) {
        int stuck = pin.architecture() == Architecture.LF ? evidence.stuck.countByAge(sample) : 0;
        boolean more = stuck > replaced;
        replaced = stuck;
        Plan plan = stuck > 0 ? Plan.leaderFollowers(stuck) : Plan.of(pin.architecture());
        return more ? Decision.because(plan, "LF replaces " + Text.count(stuck, "stuck worker")) : Decision.quiet(plan);
    }
}
