package io.safca.console.top.sample;

import com.google.gson.JsonObject;
import io.safca.console.fleet.cluster.VerdictOrder;
import io.safca.protocol.state.Verdict;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** An order of the pools: by name, or with the worst or the largest first. Names break ties. */
public enum PoolOrder {
    /** A pool that fails its callers comes before one that has been rescued, whatever their verdicts. */
    VERDICT,
    NAME,
    ARRIVALS,
    REJECTIONS,
    QUEUE,
    P99,
    THREADS;

    /** Throws an {@link IllegalArgumentException} that names the choices. */
    public static PoolOrder parse(String text) {
        return Arrays.stream(values())
                .filter(order -> order.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + text + "' is not one of "
                        + Arrays.stream(values()).map(PoolOrder::toString).collect(Collectors.joining(", "))));
    }

    public PoolOrder next() {
        List<PoolOrder> all = List.of(values());
        return all.get((all.indexOf(this) + 1) % all.size());
    }

    public List<PoolRow> sort(List<PoolRow> pools) {
        return pools.stream()
                .sorted(Comparator.comparingDouble(this::rank).reversed().thenComparing(PoolRow::name))
                .toList();
    }

    public static List<PoolRow> worstFirst(List<JsonObject> pools) {
        return VERDICT.sort(pools.stream().map(PoolRow::new).toList());
    }

    private double rank(PoolRow pool) {
        double rank = switch (this) {
            case VERDICT -> pool.harm() * Verdict.values().length + VerdictOrder.rank(pool.verdict());
            case NAME -> 0;
            case ARRIVALS -> pool.arrivalRate();
            case REJECTIONS -> pool.rejectionRate();
            case QUEUE -> pool.queueLength();
            case P99 -> pool.stalled() ? Double.MAX_VALUE : pool.p99();
            case THREADS -> pool.threads();
        };
        return Double.isNaN(rank) ? -1 : rank;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
