package io.safca.console.fleet.peer;

import io.safca.console.fleet.budget.Budgets;
import io.safca.console.fleet.budget.Ledger;
import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * How a fleet of peers stands.
 *
 * @param current whether the peer that answers reaches the table; if not, this is from its last copy
 * @param peers the leader first
 * @param revision the number of the latest
 * @param shares by the budgets' targets
 */
public record FleetStatus(
        boolean current,
        List<URI> peers,
        long revision,
        List<OfNode> nodes,
        Map<String, Budgets.Budget> budgets,
        Map<String, Ledger.Account> shares) {

    /**
     * One node.
     *
     * @param state {@code ready}, {@code behind}, {@code drift} or {@code missing}; empty if the node was not asked
     * @param notes how it differs from the fleet's settings, or why it is missing
     */
    public record OfNode(
            String name, Map<String, String> labels, String address, URI peer, String state, List<String> notes) {}
}
