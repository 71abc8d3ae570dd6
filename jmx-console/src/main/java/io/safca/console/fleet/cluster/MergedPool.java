package io.safca.console.fleet.cluster;

import static io.safca.protocol.mbean.PoolAttribute.MANAGED;
import static io.safca.protocol.mbean.PoolAttribute.PINNED;

import com.google.gson.JsonObject;
import java.util.List;

/** Reads what a fleet's pool has beyond an agent's. Of an agent's, every list is empty. */
public final class MergedPool {
    /** Stands for text in which the nodes differ. */
    public static final String MIXED = "MIXED";

    private MergedPool() {}

    public static List<String> nodes(JsonObject pool) {
        return list(pool, "nodes");
    }

    public static List<String> missingNodes(JsonObject pool) {
        return list(pool, "missingNodes");
    }

    /** Whether only some nodes have a pin, or manage the pool. */
    public static boolean isSetInSeveralWays(JsonObject pool) {
        List<String> mixed = list(pool, "mixed");
        return mixed.contains(PINNED.key()) || mixed.contains(MANAGED.key());
    }

    private static List<String> list(JsonObject pool, String key) {
        return pool.has(key) ? new AnswerFields(pool).texts(key) : List.of();
    }
}
