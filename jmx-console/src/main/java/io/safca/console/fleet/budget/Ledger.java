package io.safca.console.fleet.budget;

import io.safca.protocol.fleet.Shares;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The shares that the leader has granted. A node gets its own only from here, so whatever it may be holding is in the table before
 * it does, where the next leader finds it.
 *
 * @param version rises with each change
 * @param budgets by their targets
 */
public record Ledger(long version, Map<String, Account> budgets) {
    public static final String KEY = "shares";
    public static final Ledger EMPTY = new Ledger(0, Map.of());

    /**
     * One budget.
     *
     * @param threads what is being shared, which exploring may have lowered
     * @param nodes by their names
     */
    public record Account(int threads, boolean exploring, Map<String, Holding> nodes) {
        public int reservedBy(Predicate<Holding> which) {
            return nodes.values().stream()
                    .filter(which)
                    .mapToInt(Holding::reserved)
                    .sum();
        }
    }

    /**
     * One node's part.
     *
     * @param reserved the most that it may be using, under this share or an earlier one that it has not confirmed giving up
     * @param missing whether it did not answer in the latest round
     */
    public record Holding(Shares.Share share, int reserved, boolean missing) {}

    public Shares sharesOf(String node) {
        Map<String, Shares.Share> own = new HashMap<>();
        budgets.forEach((target, account) -> {
            Holding holding = account.nodes.get(node);
            if (holding != null) {
                own.put(target, holding.share);
            }
        });
        return new Shares(version, own);
    }
}
