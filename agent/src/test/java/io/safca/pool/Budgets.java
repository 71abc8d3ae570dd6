package io.safca.pool;

import io.safca.pool.limit.Budget;

/** Lets tests in other packages draw on a budget, as only pools may. */
public final class Budgets {
    private Budgets() {}

    /** Draws all that the budget allows, and returns how many threads that was. */
    public static int drain(Budget budget) {
        int drawn = 0;
        while (budget.draw(false)) {
            drawn++;
        }
        return drawn;
    }

    public static String limitOf(Budget budget) {
        return budget.limitedBy();
    }
}
