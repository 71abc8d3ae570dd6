package io.safca.reconfig.settings;

import io.safca.pool.Pool;
import io.safca.protocol.definition.Constraint;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.definition.Facts;
import io.safca.protocol.settings.Architecture;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a pool, as it would be after a change, against the operator's constraints. */
public final class Constraints {
    private final View view;

    /** Shows a pool to an expression. It must not call the application. */
    public interface View {
        Facts of(Pool pool, EffectiveSettings effective, Architecture architecture);
    }

    /** A constraint that does not hold. */
    public record Breach(Constraint constraint, String why) {}

    public Constraints(View view) {
        this.view = view;
    }

    /** Nothing that the agent does can change a pool which takes no loan, so no constraint is about one. */
    public List<Breach> breaches(
            DefinitionSet definitionSet, Pool pool, EffectiveSettings effective, Architecture architecture) {
        if (definitionSet.constraints().isEmpty() || !pool.shape().lendable()) {
            return List.of();
        }
        Facts facts = view.of(pool, effective, architecture);
        List<Breach> breaches = new ArrayList<>();
        for (Constraint constraint : definitionSet.constraints()) {
            String failure = failure(constraint, facts);
            if (failure != null) {
                breaches.add(new Breach(constraint, constraint.key() + failure + " (" + constraint.describe() + ")"));
            }
        }
        return breaches;
    }

    private static @Nullable String failure(Constraint constraint, Facts facts) {
        try {
            return constraint.require().test(facts) ? null : " would not hold";
        } catch (IllegalStateException e) {
            return " cannot be evaluated: " + e.getMessage();
        }
    }
}
