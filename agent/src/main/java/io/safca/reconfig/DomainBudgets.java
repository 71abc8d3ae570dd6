package io.safca.reconfig;

import io.safca.pool.Pool;
import io.safca.pool.SharedBudget;
import io.safca.protocol.definition.Domain;
import io.safca.reconfig.settings.SettingsLayers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps each pool in the shared budgets of its domains. The reconfigurer's monitor guards it. */
final class DomainBudgets {
    private final Map<String, SharedBudget> budgets = new HashMap<>();

    /**
     * Starts afresh for new definitions. Every new budget has all its members before any pool draws on it, so that no loan
     * is left out of its sum.
     */
    void assign(Map<Pool, SettingsLayers.Resolved> pools) {
        budgets.clear();
        Map<Pool, List<SharedBudget>> joined = new HashMap<>();
        pools.forEach((pool, resolved) -> joined.put(pool, join(pool, resolved.domains())));
        joined.forEach(Pool::share);
    }

    void add(Pool pool, List<Domain> domains) {
        pool.share(join(pool, domains));
    }

    void remove(Pool pool) {
        for (SharedBudget budget : budgets.values()) {
            budget.leave(pool);
        }
    }

    private List<SharedBudget> join(Pool pool, List<Domain> domains) {
        List<SharedBudget> joined = new ArrayList<>();
        for (Domain domain : domains) {
            Integer limit = domain.budget();
            if (limit != null) {
                SharedBudget budget = budgets.computeIfAbsent(domain.name(), name -> new SharedBudget(name, limit));
                budget.join(pool);
                joined.add(budget);
            }
        }
        return joined;
    }
}
