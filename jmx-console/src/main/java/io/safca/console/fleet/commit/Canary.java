package io.safca.console.fleet.commit;

import static io.safca.protocol.definition.Measure.COMPLETED;
import static io.safca.protocol.definition.Measure.QUEUE_LENGTH;
import static io.safca.protocol.definition.Measure.REJECTED;
import static io.safca.protocol.definition.Measure.RESPONSE_P99_MILLIS;
import static io.safca.protocol.definition.Measure.SUBMITTED;

import io.safca.console.connection.JolokiaRequest;
import io.safca.console.connection.ObjectNames;
import io.safca.console.connection.Pause;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.MBeanType;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One node that is changed first, and compared with itself just before. The other nodes are no yardstick: a change that
 * swamps a shared database makes them worse too.
 *
 * @param watch how long it is measured before the change, and watched after it
 * @param tolerance the share by which it may get worse
 */
public record Canary(Member node, Duration watch, double tolerance) {
    private static final JolokiaRequest POOLS = JolokiaRequest.read(
            MBeanType.POOL.objectName("*"), SUBMITTED, COMPLETED, REJECTED, QUEUE_LENGTH, RESPONSE_P99_MILLIS);
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    /**
     * Returns why the change is bad or cannot go on, or null. So do the steps that it is given.
     *
     * @param renew is called at least as often as {@code renewEvery}
     */
    public @Nullable String judge(
            Fleet fleet,
            List<String> pools,
            Duration renewEvery,
            Supplier<@Nullable String> renew,
            Supplier<@Nullable String> commit,
            Consumer<String> tell) {
        Duration step = Collections.min(List.of(renewEvery, LOOK_EVERY));
        try {
            tell.accept("measuring " + node.name() + " for " + seconds(watch));
            Map<String, PoolHealth> first = read(fleet, pools);
            require(repeat(watch, step, renew));
            Map<String, PoolHealth> atChange = read(fleet, pools);
            require(commit.get());
            tell.accept("changed " + node.name() + "; watching it for " + seconds(watch));
            require(repeat(watch, step, () -> {
                require(renew.get());
                return find(read(fleet, pools), first, atChange, (now, from, to) -> now.worseThan(from, to, tolerance));
            }));
            Map<String, PoolHealth> last = read(fleet, pools);
            require(find(
                    last,
                    first,
                    atChange,
                    (now, from, to) -> now.stoppedSince(from, to) ? "no task has finished" : null));
            if (completed(last) == completed(atChange)) {
                tell.accept(node.name() + " ran no task in those pools, so it shows nothing for or against the change");
            }
            return null;
        } catch (Failure objection) {
            return objection.getMessage();
        }
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0).replace(".0", "");
    }

    private interface Test {
        @Nullable
        String objection(PoolHealth now, PoolHealth first, PoolHealth atChange);
    }

    private @Nullable String find(
            Map<String, PoolHealth> now, Map<String, PoolHealth> first, Map<String, PoolHealth> atChange, Test test) {
        for (Map.Entry<String, PoolHealth> pool : now.entrySet()) {
            PoolHealth to = atChange.get(pool.getKey());
            String why = to == null ? null : test.objection(pool.getValue(), first.getOrDefault(pool.getKey(), to), to);
            if (why != null) {
                return pool.getKey() + " got worse on the canary " + node.name() + ": " + why;
            }
        }
        return null;
    }

    private static long completed(Map<String, PoolHealth> pools) {
        return pools.values().stream().mapToLong(PoolHealth::completed).sum();
    }

    private static @Nullable String repeat(Duration length, Duration step, Supplier<@Nullable String> check) {
        long end = System.nanoTime() + length.toNanos();
        for (long left; (left = end - System.nanoTime()) > 0; ) {
            Pause.of(Duration.ofNanos(Math.min(left, step.toNanos())));
            String objection = check.get();
            if (objection != null) {
                return objection;
            }
        }
        return null;
    }

    private static void require(@Nullable String objection) {
        if (objection != null) {
            throw new Failure(objection);
        }
    }

    private Map<String, PoolHealth> read(Fleet fleet, List<String> pools) {
        NodeReply<Map<String, PoolHealth>> reply = fleet.ask(List.of(node), unused -> POOLS, json -> {
                    Map<String, PoolHealth> byName = new TreeMap<>();
                    json.getAsJsonObject()
                            .asMap()
                            .forEach((mbean, pool) -> byName.put(
                                    ObjectNames.nameIn(ObjectNames.of(mbean)), PoolHealth.of(pool.getAsJsonObject())));
                    byName.keySet().retainAll(pools);
                    return byName;
                })
                .get(0);
        return reply.answer()
                .orElseThrow(() -> new Failure("the canary " + node.name() + " cannot be measured: " + reply.why()));
    }
}
