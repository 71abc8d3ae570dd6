package io.safca.rule;

import io.safca.protocol.definition.DefinitionSet;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.definition.Rule;
import io.safca.protocol.script.Glob;
import io.safca.protocol.script.PoolName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules that there are, and which of them listen to what. */
public final class RuleRegistry {
    private final RuleEffects effects;
    private volatile Active active = new Active(DefinitionSet.EMPTY, List.of());

    /** The rules have the highest priority first, and otherwise their declared order. */
    private record Active(DefinitionSet definitionSet, List<ActiveRule> rules) {}

    public RuleRegistry(RuleEffects effects) {
        this.effects = effects;
    }

    /** A rule whose text is unchanged keeps its counts, its cool-downs and its failure. */
    public synchronized void update(DefinitionSet definitionSet) {
        List<ActiveRule> next = new ArrayList<>();
        for (Rule rule : definitionSet.of(Rule.class)) {
            ActiveRule old = get(rule.name());
            next.add(old != null && old.rule().source().equals(rule.source()) ? old : new ActiveRule(rule, effects));
        }
        next.sort(Comparator.comparingInt(each -> -each.rule().priority()));
        active.rules.stream().filter(old -> !next.contains(old)).forEach(ActiveRule::remove);
        active = new Active(definitionSet, List.copyOf(next));
    }

    public List<ActiveRule> rules() {
        return active.rules;
    }

    public @Nullable ActiveRule get(String name) {
        return active.rules.stream()
                .filter(each -> each.rule().name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public boolean anyListensTo(Rule.Occasion on) {
        for (ActiveRule each : active.rules) {
            if (each.rule().on() == on && each.enabled()) {
                return true;
            }
        }
        return false;
    }

    /** The enabled rules for an event of a pool or, with none, of the whole JVM, in the order in which they go. */
    public List<ActiveRule> listeningTo(Rule.Occasion on, @Nullable PoolName pool) {
        if (!anyListensTo(on)) {
            return List.of();
        }
        Active now = active;
        List<Domain> domains = pool == null ? List.of() : now.definitionSet.domainsOf(pool);
        return now.rules.stream()
                .filter(each -> each.rule().on() == on && each.enabled())
                .filter(each -> {
                    Glob match = each.rule().match();
                    return pool == null
                            ? !each.rule().needsPool()
                            : match == null || now.definitionSet.covers(match, pool, domains);
                })
                .toList();
    }
}
