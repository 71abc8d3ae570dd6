package io.safca.console.fleet.budget;

import io.safca.console.text.Failure;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The budgets that operators have set at the peers, by their targets. */
public record Budgets(Map<String, Budget> budgets) {
    public static final String KEY = "budgets";
    public static final Budgets NONE = new Budgets(Map.of());

    private static final int MOST = 100;

    /**
     * One budget.
     *
     * @param threads the budget or, if it {@code explores}, the most that it may be
     * @param ends in milliseconds since the epoch; 0 for never
     */
    public record Budget(int threads, boolean explores, long ends, String who) {
        boolean isOver(long now) {
            return ends != 0 && ends <= now;
        }
    }

    public Budgets {
        budgets = Collections.unmodifiableMap(new TreeMap<>(budgets));
    }

    public Map<String, Budget> inForce(long now) {
        Map<String, Budget> live = new TreeMap<>(budgets);
        live.values().removeIf(each -> each.isOver(now));
        return live;
    }

    /** With no budget, the target's ends. */
    public Budgets with(String target, @Nullable Budget budget, long now) {
        Map<String, Budget> next = inForce(now);
        next.compute(target, (unused, old) -> budget);
        if (next.size() > MOST) {
            throw new Failure("the fleet has " + MOST + " budgets already");
        }
        return new Budgets(next);
    }
}
