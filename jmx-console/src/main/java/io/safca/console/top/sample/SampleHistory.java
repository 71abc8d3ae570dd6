package io.safca.console.top.sample;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The latest samples of each pool that still exists. */
public final class SampleHistory {
    /** The widest sparkline. */
    public static final int LENGTH = 240;

    private Map<String, Deque<Trend.Point>> points = new HashMap<>();
    private Map<String, PoolRow> last = Map.of();
    private Instant previous = Instant.EPOCH;

    /** Returns the sample's pools. */
    public List<PoolRow> add(TopSample sample) {
        double seconds = Duration.between(previous, sample.time()).toMillis() / 1e3;
        List<PoolRow> pools =
                sample.pools().stream().map(pool -> withRate(pool, seconds)).toList();
        Map<String, Deque<Trend.Point>> kept = new HashMap<>();
        Map<String, PoolRow> byName = new HashMap<>();
        for (PoolRow pool : pools) {
            Deque<Trend.Point> past = points.getOrDefault(pool.name(), new ArrayDeque<>());
            if (past.size() == LENGTH) {
                past.removeFirst();
            }
            past.addLast(new Trend.Point(pool.arrivalRate(), pool.p99(), pool.threads()));
            kept.put(pool.name(), past);
            byName.put(pool.name(), pool);
        }
        points = kept;
        last = byName;
        previous = sample.time();
        return pools;
    }

    /** The last values, oldest first. */
    public double[] last(int count, PoolRow pool, Trend trend) {
        Deque<Trend.Point> past = points.getOrDefault(pool.name(), new ArrayDeque<>());
        return past.stream()
                .skip(Math.max(0, past.size() - count))
                .mapToDouble(trend::of)
                .toArray();
    }

    /** A count that fell is that of a JVM that restarted, and one over other nodes than before says nothing either. */
    private PoolRow withRate(JsonObject attributes, double seconds) {
        PoolRow pool = new PoolRow(attributes);
        PoolRow before = last.get(pool.name());
        double more = before != null && before.nodes().equals(pool.nodes())
                ? pool.rejected() - before.rejected()
                : Double.NaN;
        return more >= 0 && seconds > 0 ? new PoolRow(attributes, more / seconds) : pool;
    }
}
