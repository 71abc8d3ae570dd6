package io.safca.reconfig.settings;

import io.safca.endpoint.AdmissionRules;
import io.safca.model.Plan;
import io.safca.pool.PoolShape;
import io.safca.pool.failure.FailureGuard;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Deadline;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.settings.Size;
import io.safca.protocol.state.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the agent may do with a pool at this moment.
 *
 * @param settings as they apply: with the agent's mode, and with no pin that the pool cannot follow
 * @param ceiling in threads
 * @param standingLoan in threads; 0 unless the pool is managed
 * @param domains the names of those that it is in, the one whose settings win last
 * @param watchedBecause why the pool gets no threads; null if it is managed
 * @param wouldBeManaged whether its kind and its settings allow that, whatever the mode
 * @param breaksDeadlocks whether it gets threads for a proven deadlock, though it is not managed
 * @param learnedLimit the most threads that a policy may give it; 0 if no such limit is known
 */
public record EffectiveSettings(
        PoolSettings settings,
        int ceiling,
        int standingLoan,
        List<String> domains,
        @Nullable String watchedBecause,
        boolean wouldBeManaged,
        boolean excluded,
        boolean breaksDeadlocks,
        int learnedLimit) {

    public static EffectiveSettings of(
            SettingsLayers.Resolved resolved, Mode agentMode, PoolShape shape, boolean faulted) {
        PoolSettings own = resolved.settings();
        boolean excluded = resolved.excluded();
        PoolSettings settings =
                own.withMode(own.mode().orLess(agentMode).orLess(excluded ? Mode.OBSERVE : Mode.MANAGE));
        Pin pin = settings.pin();
        if (pin != null && shape.objectionTo(pin.architecture()) != null) {
            settings = settings.withPin(null);
        }
        boolean eligible = switch (shape.kind()) {
            case REQUEST -> shape.hasSize();
            case ORDINARY -> own.included() || resolved.tuned() || asksForThreads(settings);
            case GUARDED -> own.included();
            case SERIAL, NOT_LENDABLE -> false;
        };
        String watched = null;
        if (!shape.lendable()) {
            watched = shape.objectionTo(Architecture.ELASTIC);
        } else if (excluded) {
            watched = "the exclude option names it";
        } else if (agentMode != Mode.MANAGE) {
            watched = "the agent's mode is " + agentMode;
        } else if (own.mode() != Mode.MANAGE) {
            watched = "its own mode is " + own.mode();
        } else if (!eligible && shape.kind() == Kind.ORDINARY) {
            watched = "it is an ordinary pool, which keeps its size unless a deadlock is proven";
        } else if (!eligible) {
            watched = "it is guarded until include or an operator names it exactly (" + shape.reason() + ")";
        } else if (faulted) {
            watched = "the agent had a fault in it less than a minute ago";
        }
        int size = shape.size();
        int ceiling = shape.lendable() ? settings.ceiling().threads(size) : size;
        Amendment.LearnedLimit limit = resolved.limit();
        List<String> domains = new ArrayList<>();
        for (Domain domain : resolved.domains()) {
            domains.add(domain.name());
        }
        return new EffectiveSettings(
                settings,
                ceiling,
                watched == null ? settings.size().threads(size, size, ceiling) - size : 0,
                domains,
                watched,
                eligible,
                excluded,
                !eligible && shape.kind() == Kind.ORDINARY && settings.mode() == Mode.MANAGE && !faulted,
                limit != null && limit.size() == size ? limit.threads() : 0);
    }

    private static boolean asksForThreads(PoolSettings settings) {
        return settings.pin() != null
                || !settings.policy().equals(PolicyName.AUTO)
                || !settings.size().equals(Size.OWN);
    }

    /** An operator's pin is theirs to answer for. */
    public FailureGuard.Duty guardsDuty() {
        if (!managed() || settings.pin() != null) {
            return FailureGuard.Duty.NONE;
        }
        return settings.policy().equals(PolicyName.AUTO) ? FailureGuard.Duty.SLOW_START : FailureGuard.Duty.STOP;
    }

    /**
     * Slow endpoints are limited under {@code auto}, or where a deadline applies to them. A pin or another policy is an operator's own answer. A server
     * with no size, as on virtual threads, has no pool to protect, and so is limited only for a deadline. So is one where holding may do harm.
     */
    public AdmissionRules admissionRules(PoolShape shape, boolean holdingMayHarm) {
        boolean unsized = !shape.hasSize() && settings.mode() == Mode.MANAGE;
        if (!managed() && !unsized) {
            return AdmissionRules.NONE;
        }
        Deadline deadline = settings.deadline();
        boolean automatic = shape.boundsRequests()
                && !holdingMayHarm
                && pin() == null
                && settings.policy().equals(PolicyName.AUTO);
        return new AdmissionRules(automatic, deadline.nanos(), deadline.refusesLate(), settings.endpointLimits());
    }

    /** The most borrowed threads, with those that stand in for held workers. */
    public int mostLoanWithHeld(PoolShape shape) {
        return !managed() ? 0 : settings.ceiling().given() ? ceiling - shape.size() : Plan.UNLIMITED;
    }

    /** Whether the threads of returned loans are worth keeping. */
    public boolean mayBorrowAgain() {
        Pin pin = pin();
        return breaksDeadlocks || (managed() && (pin == null || pin.architecture() == Architecture.ELASTIC));
    }

    public boolean managed() {
        return watchedBecause == null;
    }

    /** 0 if there is no pin, or it has no expiry. */
    public long pinSecondsLeft() {
        Pin pin = pin();
        return pin == null ? 0 : pin.secondsLeft();
    }

    /** The pin that the pool follows. */
    public @Nullable Pin pin() {
        return managed() ? settings.pin() : null;
    }
}
