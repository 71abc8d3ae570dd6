package io.safca.console.fleet.peer;

import io.safca.console.fleet.budget.Budgets;
import io.safca.console.fleet.budget.Ledger;
import io.safca.console.fleet.revision.History;
import io.safca.console.fleet.table.Document;
import io.safca.console.fleet.table.SharedTable;

/** All that the table holds, by its types. */
record FleetState(
        SharedTable table,
        NodeDirectory nodes,
        Document<History> settings,
        Document<Budgets> budgets,
        Document<Ledger> ledger) {

    static FleetState in(SharedTable table) {
        return new FleetState(
                table,
                new NodeDirectory(table),
                new Document<>(table, History.KEY, History.class, History.EMPTY),
                new Document<>(table, Budgets.KEY, Budgets.class, Budgets.NONE),
                new Document<>(table, Ledger.KEY, Ledger.class, Ledger.EMPTY));
    }
}
