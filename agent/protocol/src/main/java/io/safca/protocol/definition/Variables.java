package io.safca.protocol.definition;

import io.safca.protocol.Text;
import io.safca.protocol.settings.Threshold;
import java.util.LinkedHashMap;
import java.util.Map;

/** The names that an expression may use, and their types. */
public final class Variables {
    public static final String POOL = "pool.";
    public static final String EVENT = "event.";
    public static final String PROBES = "probes";

    /** The types of variables. */
    public enum Type {
        NUMBER,
        TEXT,
        FLAG,
        TEXTS,
        NUMBERS_BY_NAME
    }

    private Variables() {}

    /** A constraint's: the pool's name, and the attributes of its MBean. */
    public static Map<String, Type> ofPool() {
        Map<String, Type> all = new LinkedHashMap<>();
        add(
                all,
                POOL,
                Type.TEXT,
                "name architecture policy mode verdict kind kindReason deadline late cause causeKind");
        add(all, POOL, Type.TEXTS, "architectures domains");
        add(all, POOL, Type.FLAG, "managed pinned");
        add(
                all,
                POOL,
                Type.NUMBER,
                "size standingLoan learnedLimit ceiling queueCapacity pinSecondsLeft flips incidents");
        for (Threshold threshold : Threshold.values()) {
            add(all, POOL, Type.NUMBER, Text.camelCase(threshold));
        }
        Measure.BY_NAME.keySet().forEach(measure -> add(all, POOL, Type.NUMBER, measure));
        return all;
    }

    /** A rule's. A task has times only once it has ended. */
    public static Map<String, Type> ofRule(Rule.Occasion on, Rule.Execution execution) {
        Map<String, Type> all = on.hasPool() ? ofPool() : new LinkedHashMap<>();
        all.put(PROBES, Type.NUMBERS_BY_NAME);
        add(all, EVENT, Type.NUMBER, "count");
        switch (on) {
            case TASK, REJECTION -> add(all, EVENT, Type.TEXT, "task thread");
            case VERDICT -> add(all, EVENT, Type.TEXT, "from to reason");
            case RECONFIGURATION -> add(all, EVENT, Type.TEXT, "who subject from to reason");
            case GC -> {
                add(all, EVENT, Type.TEXT, "collector cause");
                add(all, EVENT, Type.NUMBER, "durationMillis heapPercent heapUsedBytes heapMaxBytes");
            }
            case MEMORY -> add(all, EVENT, Type.NUMBER, "heapPercent heapUsedBytes heapMaxBytes");
            case SAMPLE, POOL_CREATED, POOL_ENDED -> {}
        }
        if (on == Rule.Occasion.TASK && execution == Rule.Execution.DEFERRED) {
            add(all, EVENT, Type.NUMBER, "waitMillis runMillis");
            add(all, EVENT, Type.FLAG, "failed");
        }
        return all;
    }

    private static void add(Map<String, Type> all, String prefix, Type type, String names) {
        for (String name : names.split(" ", -1)) {
            all.put(prefix + name, type);
        }
    }
}
