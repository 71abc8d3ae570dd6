package io.safca.reconfig;

import io.safca.pool.Pool;
import java.util.Collection;
import java.util.List;

/** What a change did, or would do: a line for each thing, and the pools that it concerns. */
record Done(List<String> lines, Collection<Pool> pools) {
    static final Done NOTHING = new Done(List.of(), List.of());

    String text() {
        return lines.isEmpty() ? "no pool or definition is any different" : String.join("\n", lines);
    }
}
