package io.safca.reconfig;

import io.safca.pool.Pool;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.definition.Refusal;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.PoolName;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.state.Kind;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.Constraints;
import io.safca.reconfig.settings.EffectiveSettings;
import io.safca.reconfig.settings.SettingsLayers;
import io.safca.reconfig.settings.SettingsLayers.Resolved;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change worked out on a copy of the settings. Making one changes nothing, and throws if any part is refused. */
public final class Transaction {
    public final SettingsLayers before;
    final SettingsLayers after;
    final Mode mode;
    final List<Step> steps;

    /** Why each pool that a wildcard matched, and that cannot take its edit, was left out. */
    final List<String> skipped;

    /** A script's statements; null for a change that may concern any pool. */
    private final @Nullable List<Amendment> statements;

    /** One key of one pool, with the settings on either side of it. */
    public record Step(Pool pool, String key, Resolved from, Resolved to) {
        public boolean changes() {
            return !Edit.in(from.settings(), key).equals(Edit.in(to.settings(), key)) || includes();
        }

        boolean includes() {
            return (pool.shape().kind() == Kind.GUARDED || pool.shape().kind() == Kind.ORDINARY)
                    && to.settings().included()
                    && !from.settings().included();
        }
    }

    public Transaction(
            SettingsLayers before,
            SettingsLayers after,
            Mode mode,
            List<Step> steps,
            List<String> skipped,
            @Nullable List<Amendment> statements) {
        this.before = before;
        this.after = after;
        this.mode = mode;
        this.steps = steps;
        this.skipped = skipped;
        this.statements = statements;
    }

    /** For a change that is no script: its steps are whatever differs. */
    public static Transaction between(SettingsLayers before, SettingsLayers after, Mode mode, Collection<Pool> pools) {
        List<Step> steps = new ArrayList<>();
        for (Pool pool : pools) {
            Resolved from = before.resolve(pool.name());
            Resolved to = after.resolve(pool.name());
            if (!from.settings().equals(to.settings())) {
                Edit.keys(from.settings(), to.settings()).stream()
                        .filter(key -> !Edit.in(from.settings(), key).equals(Edit.in(to.settings(), key)))
                        .forEach(key -> steps.add(new Step(pool, key, from, to)));
            }
        }
        return new Transaction(before, after, mode, steps, List.of(), null);
    }

    boolean mayTouch(PoolName pool, List<Domain> itsDomains) {
        String name = pool.toString();
        return statements == null
                || statements.stream()
                        .anyMatch(each -> each instanceof Amendment.Setting setting
                                && (setting.appliesTo(name, itsDomains)
                                        || setting.skipped().contains(name)));
    }

    public List<Pool> pools() {
        return steps.stream().map(Step::pool).distinct().toList();
    }

    EffectiveSettings effective(Pool pool, Resolved resolved) {
        return EffectiveSettings.of(resolved, mode, pool.shape(), false);
    }

    /** The built-in constraints that only the end of a script has to meet. */
    public void checkFit() {
        for (Pool pool : pools()) {
            Resolved resolved = after.resolve(pool.name());
            try {
                resolved.settings().thresholds().check();
            } catch (IllegalArgumentException e) {
                throw Refusal.THRESHOLDS_FIT.because(pool.name() + ": " + e.getMessage());
            }
        }
    }

    /**
     * Why an operator's constraint refuses the change; null if none does. A pool that a script changes must meet them all,
     * unless the script only takes it out of the agent's hands. Any other change must not make matters worse, so that a pool
     * which has never met a constraint does not block the file.
     */
    @Nullable
    public String objection(Constraints constraints, Collection<Pool> pools) {
        if (after.definitionSet.constraints().isEmpty()) {
            return null;
        }
        Collection<Pool> checked = statements == null
                ? pools
                : steps.stream()
                        .filter(step -> !retreats(step))
                        .map(Step::pool)
                        .distinct()
                        .toList();
        for (Pool pool : checked) {
            for (Constraints.Breach breach : breaches(constraints, after, pool)) {
                if (statements != null || worsens(constraints, breach, pool)) {
                    return pool.name() + ": " + breach.why();
                }
            }
        }
        return null;
    }

    /** Whether it does nothing but take pools out of the agent's hands. */
    public boolean onlyRetreats() {
        return statements != null && steps.stream().allMatch(Transaction::retreats);
    }

    private static boolean retreats(Step step) {
        return step.key().equals("mode") && step.to().settings().mode() != Mode.MANAGE;
    }

    private boolean worsens(Constraints constraints, Constraints.Breach breach, Pool pool) {
        EffectiveSettings effective = effective(pool, after.resolve(pool.name()));
        return effective.managed()
                && breaches(constraints, before, pool).stream()
                        .noneMatch(old -> old.constraint()
                                .source()
                                .equals(breach.constraint().source()));
    }

    /** A pin's architecture counts even while it waits. What a policy chooses is checked as it does. */
    private List<Constraints.Breach> breaches(Constraints constraints, SettingsLayers layers, Pool pool) {
        EffectiveSettings effective = effective(pool, layers.resolve(pool.name()));
        Pin pin = effective.settings().pin();
        return constraints.breaches(
                layers.definitionSet, pool, effective, pin == null ? Architecture.HSHA : pin.architecture());
    }
}
