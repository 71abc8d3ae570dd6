package io.safca.console.fleet.budget;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/** The throughput of some pools together since a start. Each is timed by its own claims, which need not come at one instant. */
final class ThroughputWindow {
    private static final long SHORTEST = Duration.ofSeconds(2).toNanos();
    private static final long LONGEST = Duration.ofSeconds(60).toNanos();

    /** Tasks of equal length finish in waves, and the closer two budgets are, the more it takes to tell them apart. */
    private static final double WAVES_TIMES_STEP = 1.5;

    private final Map<LeasedPool, Mark> marks = new HashMap<>();
    private final long began;

    private record Mark(long completed, long at) {}

    ThroughputWindow(List<LeasedPool> leasedPools, long now) {
        leasedPools.forEach(each -> marks.put(each, new Mark(each.claim.completed(), each.heardAt)));
        began = now;
    }

    /** False once a pool has come, gone or restarted. */
    boolean covers(List<LeasedPool> leasedPools) {
        return marks.keySet().equals(Set.copyOf(leasedPools))
                && marks.entrySet().stream()
                        .allMatch(each -> each.getKey().claim.completed() >= each.getValue().completed);
    }

    /** Tasks a second; empty until there have been enough of them for so many threads, and such a step. */
    OptionalDouble throughput(int threads, double step, long now) {
        long completed = 0;
        double rate = 0;
        for (Map.Entry<LeasedPool, Mark> each : marks.entrySet()) {
            long done = each.getKey().claim.completed() - each.getValue().completed;
            completed += done;
            rate += done * 1e9 / Math.max(1, each.getKey().heardAt - each.getValue().at);
        }
        boolean enough =
                completed >= Math.round(threads * WAVES_TIMES_STEP / step) || (now - began >= LONGEST && completed > 0);
        return enough && now - began >= SHORTEST ? OptionalDouble.of(rate) : OptionalDouble.empty();
    }
}
