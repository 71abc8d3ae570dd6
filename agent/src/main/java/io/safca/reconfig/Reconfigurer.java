package io.safca.reconfig;

import io.safca.endpoint.AdmissionRules;
import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.model.Lease;
import io.safca.model.Plan;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PoolSettings;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.Amendment.ModeSwitch;
import io.safca.reconfig.settings.Constraints;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.settings.SettingsLayers;
import io.safca.reconfig.settings.SettingsLayers.Resolved;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds the settings in force, and alone gives pools their plans: an operator's, a rule's and a policy's all pass the
 * constraints here. Its monitor puts all changes in one order. The loop and the application's threads need that monitor, so
 * nothing under it calls the application or touches the disk; {@code Transactions} does the slow part of a change outside it.
 */
public final class Reconfigurer {

    private final Opening opening;
    private final Constraints constraints;
    private final EventLog events;
    private final DomainBudgets budgets = new DomainBudgets();
    private final Leases leases = new Leases();
    private final Map<Pool, Resolved> pools = new HashMap<>();

    /** Pools mostly have equal settings, and then share one copy. */
    private @Nullable Resolved lastAdopted;

    private final AgentFaults faults;
    private final Vetoes vetoes;
    private final AgentMode agentMode;
    private volatile SettingsLayers layers;

    /** The plan with which new settings begin, until the loop has looked. */
    public interface Opening {
        Plan of(PoolSettings settings, int queueCapacity);
    }

    /** What became of a policy's plan. */
    public enum Outcome {
        FOLLOWED,
        /** A constraint refused it, and the pool is in HSHA. */
        REFUSED,
        /** The settings changed while the policy thought, and nothing was done. */
        STALE
    }

    public Reconfigurer(Configuration configured, Opening opening, Constraints constraints, EventLog events) {
        this.layers = new SettingsLayers(configured);
        this.agentMode = new AgentMode(configured);
        this.faults = new AgentFaults(events);
        this.vetoes = new Vetoes(events);
        this.opening = opening;
        this.constraints = constraints;
        this.events = events;
    }

    public Mode mode() {
        return agentMode.inForce();
    }

    public AgentMode agentMode() {
        return agentMode;
    }

    public Configuration configured() {
        return layers.configured;
    }

    /** The file's definitions, as operators have amended them. */
    public DefinitionSet definitionSet() {
        return layers.definitionSet;
    }

    public Collection<Amendment> amendments() {
        return layers.amendments();
    }

    public Leases leases() {
        return leases;
    }

    public SettingsLayers layers() {
        return layers;
    }

    public Constraints constraints() {
        return constraints;
    }

    public synchronized List<Pool> pools() {
        return new ArrayList<>(pools.keySet());
    }

    /** Gives a newly named pool its settings, so that they hold from its first task. */
    public synchronized void adopt(Pool pool) {
        if (!pools.containsKey(pool) && !pool.ended()) {
            Resolved fitting = layers.resolveFitting(pool.name());
            Resolved resolved = lastAdopted != null && fitting.equals(lastAdopted) ? lastAdopted : fitting;
            lastAdopted = resolved;
            pools.put(pool, resolved);
            budgets.add(pool, resolved.domains());
            open(pool);
        }
    }

    public synchronized void forget(Pool pool) {
        pools.remove(pool);
        faults.remove(pool);
        vetoes.remove(pool);
        budgets.remove(pool);
        leases.report(pool, Lease.Exploring.NOT);
    }

    public synchronized Resolved resolved(Pool pool) {
        Resolved own = pools.get(pool);
        return own != null ? own : layers.resolveFitting(pool.name());
    }

    public synchronized EffectiveSettings effective(Pool pool) {
        return effective(pool, pool.shape());
    }

    private EffectiveSettings effective(Pool pool, PoolShape shape) {
        return EffectiveSettings.of(resolved(pool), mode(), shape, faults.suspends(pool));
    }

    /** Why a constraint keeps the pool in HSHA at this moment; null if none does. */
    public synchronized @Nullable String veto(Pool pool) {
        return vetoes.current(pool);
    }

    /** Carries out the plan of a policy, which is {@code who}. The ceiling is the settings' own, with what stuck workers add to it. */
    public synchronized Outcome follow(Pool pool, EffectiveSettings seen, Plan plan, int ceiling, String who) {
        PoolShape shape = pool.shape();
        if (!effective(pool, shape).equals(seen)) {
            return Outcome.STALE;
        }
        return give(pool, shape, seen, plan, ceiling, who) ? Outcome.FOLLOWED : Outcome.REFUSED;
    }

    /**
     * HSHA with no loan is the pool as the application built it, and is never refused.
     *
     * @param shape the one that {@code effective} follows from. The application changes it without this monitor.
     */
    private boolean give(Pool pool, PoolShape shape, EffectiveSettings effective, Plan plan, int ceiling, String who) {
        pool.guard().serve(effective.guardsDuty(), shape.size() + effective.standingLoan());
        pool.spares().keep(effective.mayBorrowAgain());
        boolean departs = (effective.managed() || effective.breaksDeadlocks())
                && (!plan.equals(Plan.HSHA) || effective.standingLoan() > 0);
        List<Constraints.Breach> breaches =
                departs ? constraints.breaches(layers.definitionSet, pool, effective, plan.architecture()) : List.of();
        if (departs && breaches.isEmpty()) {
            pool.follow(shape, plan, ceiling, effective.standingLoan());
        } else {
            pool.follow(shape, Plan.HSHA, effective.ceiling(), 0);
        }
        AdmissionRules rules =
                effective.admissionRules(shape, pool.requests().hazards().any());
        pool.requests().follow(rules, breaches.isEmpty() ? effective.mostLoanWithHeld(shape) : 0);
        if (breaches.isEmpty()) {
            vetoes.lift(pool);
        } else {
            vetoes.add(pool, plan.architecture(), breaches.get(0).why(), who);
        }
        return breaches.isEmpty();
    }

    public synchronized void expirePin(Pool pool, long now) {
        Resolved own = pools.get(pool);
        Pin pin = own == null ? null : own.settings().pin();
        if (own != null && pin != null && pin.until() <= now) {
            Architecture from = pool.architecture();
            pools.put(pool, own.with(own.settings().withPin(null)));
            open(pool);
            events.add(
                    pool.name().toString(),
                    Author.AGENT,
                    "architecture",
                    from,
                    pool.plan().atRest(),
                    "the pin expired; policy " + own.settings().policy() + " decides again");
        }
    }

    public synchronized void faulted(Pool pool, Architecture from, Throwable fault) {
        boolean news = faults.add(pool);
        open(pool);
        if (news) {
            faults.report(pool, from, fault);
        }
    }

    /** The kill switch. Anything but {@code manage} sends every pool back to HSHA, and pins wait. */
    public synchronized void switchMode(ModeSwitch next, Author author) {
        agentMode.setSwitch(next);
        followMode(author);
    }

    /** See {@link AgentMode#rebase}. */
    public synchronized boolean rebaseModeSwitch() {
        return agentMode.rebase(layers.configured);
    }

    private void followMode(Author author) {
        Mode from = mode();
        Mode mode = agentMode.follow(layers.configured);
        if (from != mode) {
            int borrowed = pools.keySet().stream()
                    .mapToInt(pool -> pool.lifecycle().loan())
                    .sum();
            pools.keySet().forEach(this::open);
            events.add(
                    Event.AGENT,
                    author,
                    "mode",
                    from,
                    mode,
                    Text.count(borrowed, "thread") + " on loan in " + Text.count(pools.size(), "pool"));
        }
    }

    /** Puts a transaction in force, in the pools that have appeared since it was checked too, and returns its report. */
    public synchronized List<String> install(Transaction transaction, Author author) {
        ChangeReport report = new ChangeReport(transaction);
        boolean redefined = transaction.after.definitionSet != layers.definitionSet;
        Map<Pool, EffectiveSettings> before = new HashMap<>();
        Map<Pool, Resolved> after = new HashMap<>();
        pools.forEach((pool, resolved) -> {
            if (transaction.mayTouch(pool.name(), resolved.domains())) {
                before.put(pool, effective(pool));
                after.put(pool, transaction.after.resolveFitting(pool.name()));
            }
        });
        layers = transaction.after;
        pools.putAll(after);
        if (redefined) {
            budgets.assign(pools);
        }
        if (author.role() == Author.Role.OPERATOR) {
            transaction.steps.forEach(step -> faults.remove(step.pool()));
        }
        followMode(author);
        before.forEach(this::refit);
        return report.publish(events, author);
    }

    /** A policy keeps its plan unless what it planned with has changed. */
    private void refit(Pool pool, EffectiveSettings old) {
        PoolShape shape = pool.shape();
        EffectiveSettings now = effective(pool, shape);
        PoolSettings next = now.settings();
        boolean samePolicy =
                old.settings().withCeiling(next.ceiling()).withSize(next.size()).equals(next);
        boolean samePin = old.pin() != null && old.pin().equals(now.pin());
        if (old.managed() == now.managed() && (samePolicy || samePin) && veto(pool) == null) {
            give(pool, shape, now, pool.plan(), now.ceiling(), Author.AGENT.who());
            pool.signal();
        } else {
            open(pool);
        }
    }

    private void open(Pool pool) {
        PoolShape shape = pool.shape();
        EffectiveSettings effective = effective(pool, shape);
        give(
                pool,
                shape,
                effective,
                opening.of(effective.settings(), shape.capacity()),
                effective.ceiling(),
                Author.AGENT.who());
        pool.signal();
    }
}
