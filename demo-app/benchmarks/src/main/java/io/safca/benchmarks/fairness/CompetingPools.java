package io.safca.benchmarks.fairness;

import com.google.gson.Gson;
import io.safca.benchmarks.jvm.JsonResult;
import io.safca.benchmarks.scoreboard.workload.Connections;
import io.safca.benchmarks.scoreboard.workload.RunClock;
import io.safca.benchmarks.scoreboard.workload.TaskBody;

/** Two pools that always have work waiting, and whose tasks all need one of the same few connections. */
public record CompetingPools(
        int firstSize, int secondSize, int connections, long runNanos, long secondStart, long length) {
    /** What one pool did in the last half of the run. */
    record PoolShare(long completed, double meanBusyThreads) {}

    record BothShares(PoolShare first, PoolShare second) {}

    public static void main(String[] args) {
        JsonResult.failOnUncaughtException();
        JsonResult.give(new Gson().fromJson(args[0], CompetingPools.class).compete());
    }

    private BothShares compete() {
        RunClock clock = new RunClock();
        TaskBody bottleneck = new Connections(clock, connections);
        SaturatedPool first = new SaturatedPool("first", firstSize, clock, () -> bottleneck.perform(runNanos));
        SaturatedPool second = new SaturatedPool("second", secondSize, clock, () -> bottleneck.perform(runNanos));
        first.start();
        clock.sleepUntil(secondStart);
        second.start();

        clock.sleepUntil(length / 2);
        first.resetCounts();
        second.resetCounts();
        clock.sleepUntil(length);
        return new BothShares(first.share(length / 2), second.share(length / 2));
    }

    /** The tasks that the bottleneck could finish in the last half. */
    double capacity() {
        return connections * (length / 2.0) / runNanos;
    }
}
