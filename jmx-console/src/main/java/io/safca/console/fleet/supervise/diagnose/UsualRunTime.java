package io.safca.console.fleet.supervise.diagnose;

import io.safca.console.fleet.supervise.observe.PoolLoad;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** How long the fleet's tasks take when all is well. It follows slowly, so that a creeping fault does not become usual. */
public final class UsualRunTime {
    private static final double GAIN = 0.02;

    /** An agent's mean run time remembers tasks for so long. */
    private static final long MEMORY_MILLIS = 30_000;

    /** Three probes a round may be a quarter of a pool's tasks. In a pool with fewer, the mean is theirs and not the users'. */
    private static final int LEAST_TASKS_A_ROUND = 12;

    private final double leastThroughput;
    private final NavigableMap<Long, Double> throughputs = new TreeMap<>();
    private double millis = Double.NaN;
    private long taintedUntil = Long.MIN_VALUE;

    public UsualRunTime(Duration round) {
        leastThroughput = 1000.0 * LEAST_TASKS_A_ROUND / round.toMillis();
    }

    /** NaN until it is known. */
    public double millis() {
        return millis;
    }

    public void learn(long now, List<Finding> findings) {
        if (findings.stream()
                .anyMatch(finding -> finding.is(NodeCondition.HELD_UP) || finding.is(NodeCondition.AGED))) {
            taintedUntil = now + MEMORY_MILLIS;
        }
        List<PoolLoad> well = findings.stream()
                .filter(finding -> finding.is(NodeCondition.WELL))
                .flatMap(finding -> Stream.ofNullable(finding.node().pool()))
                .filter(pool -> pool.runMillis() > 0)
                .toList();
        if (well.isEmpty()) {
            return;
        }
        throughputs.put(now, median(well, PoolLoad::throughput));
        throughputs.headMap(now - MEMORY_MILLIS).clear();
        double throughput = throughputs.values().stream()
                .mapToDouble(each -> each)
                .average()
                .orElseThrow();
        if (now >= taintedUntil && throughput >= leastThroughput) {
            double seen = median(well, PoolLoad::runMillis);
            millis = Double.isNaN(millis) ? seen : millis + GAIN * (seen - millis);
        }
    }

    private static double median(List<PoolLoad> pools, ToDoubleFunction<PoolLoad> figure) {
        return pools.stream().mapToDouble(figure).sorted().toArray()[(pools.size() - 1) / 2];
    }
}
