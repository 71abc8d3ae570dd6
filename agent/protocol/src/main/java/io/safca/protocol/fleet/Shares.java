package io.safca.protocol.fleet;

import java.util.Map;

/**
 * One node's shares of all budgets. They last until others come.
 *
 * @param version of the table's shares. A node ignores an earlier one than it has.
 * @param budgets by their targets
 */
public record Shares(long version, Map<String, Share> budgets) {
    public static final Shares NONE = new Shares(0, Map.of());

    public Shares {
        budgets = Map.copyOf(budgets);
    }

    /**
     * A share of one budget.
     *
     * @param serial by which the node confirms that it has this one, and so no earlier one
     * @param threads by pool
     * @param turnOf the pool that may explore under tcc; empty for none
     */
    public record Share(long serial, Map<String, Integer> threads, String turnOf, long turn) {
        public Share {
            threads = Map.copyOf(threads);
        }
    }
}
