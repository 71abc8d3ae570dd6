package io.safca.reconfig;

import io.safca.definition.Domain;
import io.safca.model.Architecture;
import io.safca.model.Kind;
import io.safca.model.Mode;
import io.safca.model.Pin;
import io.safca.model.PoolSettings;
import io.safca.pool.Shape;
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
 * @param wouldBeManaged whether its kind allows that, whatever the mode
 */
public record Standing(
        PoolSettings settings,
        int ceiling,
        int standingLoan,
        List<String> domains,
        @Nullable String watchedBecause,
        boolean wouldBeManaged) {
    static Standing of(Layers.Resolved resolved, Mode agentMode, Shape shape, boolean faulted) {
        PoolSettings own = resolved.settings();
        boolean excluded = resolved.excluded();
        PoolSettings settings =
                own.withMode(own.mode().orLess(agentMode).orLess(excluded ? Mode.OBSERVE : Mode.MANAGE));
        Pin pin = settings.pin();
        if (pin != null && shape.objectionTo(pin.architecture()) != null) {
            settings = settings.withPin(null);
        }
        boolean eligible = shape.kind() == Kind.ORDINARY || (shape.kind() == Kind.GUARDED && own.included());
        String watched = null;
        if (!shape.kind().lendable()) {
            watched = shape.objectionTo(Architecture.ELASTIC);
        } else if (excluded) {
            watched = "the exclude option names it";
        } else if (agentMode != Mode.MANAGE) {
            watched = "the agent's mode is " + agentMode;
        } else if (own.mode() != Mode.MANAGE) {
            watched = "its own mode is " + own.mode();
        } else if (!eligible) {
            watched = "it is guarded until include or an operator names it exactly (" + shape.reason() + ")";
        } else if (faulted) {
            watched = "the agent had a fault in it less than a minute ago";
        }
        int size = shape.size();
        int ceiling = shape.kind().lendable() ? settings.ceiling().threads(size) : size;
        List<String> domains = new ArrayList<>();
        for (Domain domain : resolved.domains()) {
            domains.add(domain.name());
        }
        return new Standing(
                settings,
                ceiling,
                watched == null ? settings.size().threads(size, size, ceiling) - size : 0,
                domains,
                watched,
                eligible);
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
