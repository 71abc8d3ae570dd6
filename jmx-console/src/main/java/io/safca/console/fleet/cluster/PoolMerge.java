package io.safca.console.fleet.cluster;

import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURES;
import static io.safca.protocol.mbean.PoolAttribute.CAUSE;
import static io.safca.protocol.mbean.PoolAttribute.CAUSE_KIND;
import static io.safca.protocol.mbean.PoolAttribute.CEILING;
import static io.safca.protocol.mbean.PoolAttribute.DOMAINS;
import static io.safca.protocol.mbean.PoolAttribute.FLIPS;
import static io.safca.protocol.mbean.PoolAttribute.INCIDENTS;
import static io.safca.protocol.mbean.PoolAttribute.PINNED;
import static io.safca.protocol.mbean.PoolAttribute.PIN_SECONDS_LEFT;
import static io.safca.protocol.mbean.PoolAttribute.QUEUE_CAPACITY;
import static io.safca.protocol.mbean.PoolAttribute.SIZE;
import static io.safca.protocol.mbean.PoolAttribute.STANDING_LOAN;
import static io.safca.protocol.mbean.PoolAttribute.VERDICT;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.safca.console.fleet.cluster.NodeSnapshot.Pool;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The pools of one name on several nodes, as one pool with the keys and types of {@code pools --json}. */
final class PoolMerge {
    /** Their sums stop at the largest int, which is also how a pool says that it has no bound. */
    private static final List<String> LIMITS =
            List.of(SIZE.key(), CEILING.key(), STANDING_LOAN.key(), QUEUE_CAPACITY.key());

    static final List<String> NUMBERS = Stream.concat(LIMITS.stream(), Stream.of(FLIPS.key(), PIN_SECONDS_LEFT.key()))
            .toList();

    private PoolMerge() {}

    /** The pools are by their nodes' names. */
    static JsonObject of(String name, Map<String, Pool> pools, Collection<String> missingNodes) {
        List<AnswerFields> all = pools.values().stream().map(Pool::attributes).toList();
        JsonObject merged = MergeableFigures.merge(
                pools.values().stream().map(Pool::figures).toList());
        Map<String, Set<JsonElement>> values = new TreeMap<>();
        all.forEach(pool -> pool.json()
                .asMap()
                .forEach((key, value) -> values.computeIfAbsent(key, unused -> new LinkedHashSet<>())
                        .add(value)));
        values.keySet().removeAll(merged.keySet());
        values.keySet().removeAll(NUMBERS);
        values.keySet().removeAll(List.of(INCIDENTS.key(), CAUSE.key(), CAUSE_KIND.key()));
        addIncidents(merged, all);
        List<String> mixed = new ArrayList<>();
        values.forEach((key, distinct) -> {
            merged.add(key, distinct.size() == 1 ? distinct.iterator().next() : ofDifferent(distinct));
            if (distinct.size() > 1) {
                mixed.add(key);
            }
        });
        LIMITS.forEach(key -> merged.addProperty(key, Math.min(Integer.MAX_VALUE, sum(all, key))));
        merged.addProperty(FLIPS.key(), sum(all, FLIPS.key()));
        merged.addProperty(PIN_SECONDS_LEFT.key(), lastPin(all));
        merged.addProperty(
                VERDICT.key(), VerdictOrder.worst(pools.values().stream().map(Pool::verdict)));
        List<String> supported = new ArrayList<>(all.get(0).texts(ARCHITECTURES.key()));
        all.forEach(pool -> supported.retainAll(pool.texts(ARCHITECTURES.key())));
        merged.add(ARCHITECTURES.key(), AnswerFields.array(supported));
        merged.add(
                DOMAINS.key(),
                AnswerFields.array(pools.values().stream()
                        .flatMap(pool -> pool.domains().stream())
                        .distinct()
                        .toList()));
        merged.add("mixed", AnswerFields.array(mixed));
        merged.add("nodes", AnswerFields.array(pools.keySet()));
        merged.add("missingNodes", AnswerFields.array(missingNodes));
        return AnswerFields.named(name, merged);
    }

    /** The cause is the first that a node has. A node may leave these attributes out. */
    private static void addIncidents(JsonObject merged, List<AnswerFields> all) {
        long incidents = 0;
        String cause = "";
        String kind = "";
        for (AnswerFields pool : all) {
            if (pool.json().get(INCIDENTS.key()) instanceof JsonPrimitive count && count.isNumber()) {
                incidents += count.getAsLong();
            }
            if (cause.isEmpty()
                    && pool.json().get(CAUSE.key()) instanceof JsonPrimitive ownCause
                    && pool.json().get(CAUSE_KIND.key()) instanceof JsonPrimitive ownKind) {
                cause = ownCause.getAsString();
                kind = ownKind.getAsString();
            }
        }
        merged.addProperty(INCIDENTS.key(), incidents);
        merged.addProperty(CAUSE.key(), cause);
        merged.addProperty(CAUSE_KIND.key(), kind);
    }

    /** A key keeps its type: the largest of numbers, true of flags, and a word for text. */
    private static JsonElement ofDifferent(Set<JsonElement> values) {
        if (values.stream().allMatch(it -> it instanceof JsonPrimitive value && value.isNumber())) {
            return values.stream()
                    .max(Comparator.comparingDouble(JsonElement::getAsDouble))
                    .orElseThrow();
        }
        JsonElement any = values.iterator().next();
        if (any instanceof JsonPrimitive value) {
            return value.isBoolean() ? new JsonPrimitive(true) : new JsonPrimitive(MergedPool.MIXED);
        }
        return any;
    }

    private static long sum(List<AnswerFields> pools, String key) {
        return pools.stream().mapToLong(pool -> pool.number(key).longValue()).sum();
    }

    /** Until no node has a pin; 0 if one has no expiry. */
    private static long lastPin(List<AnswerFields> pools) {
        List<Long> left = pools.stream()
                .filter(pool -> pool.flag(PINNED.key()))
                .map(pool -> pool.number(PIN_SECONDS_LEFT.key()).longValue())
                .toList();
        return left.contains(0L) ? 0 : left.stream().reduce(0L, Math::max);
    }
}
