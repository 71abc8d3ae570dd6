package io.safca.reconfig.transaction;

import io.safca.pool.Pool;
import java.util.Collection;
import java.util.List;

/** What a change did, or would do: a line for each thing, and the pools that it concerns. */
record CommitResult(List<String> lines, Collection<Pool> pools) {
    static final CommitResult NOTHING = new CommitResult(List.of(), List.of());

    String text() {
        return lines.isEmpty() ? "no pool or definition is any different" : String.join("\n", lines);
    }
}
