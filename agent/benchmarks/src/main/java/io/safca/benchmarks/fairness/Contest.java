package io.safca.benchmarks.fairness;

import com.google.gson.Gson;
import io.safca.benchmarks.jvm.Answer;
import io.safca.benchmarks.load.Connections;
import io.safca.benchmarks.load.RunClock;
import io.safca.benchmarks.load.TaskBody;

/** Two pools that always have work waiting, and whose tasks all need one of the same few connections. */
public record Contest(int firstSize, int secondSize, int connections, long runNanos, long secondStart, long length) {
    /** What one pool did in the last half of the contest. */
    record Share(long completed, double meanBusyThreads) {}

    record Outcome(Share first, Share second) {}

    public static void main(String[] args) {
        Answer.failOnUncaughtException();
        Answer.give(new Gson().fromJson(args[0], Contest.class).hold());
    }

    private Outcome hold() {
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
        return new Outcome(first.share(length / 2), second.share(length / 2));
    }

    /** The tasks that the bottleneck could finish in the last half. */
    double capacity() {
        return connections * (length / 2.0) / runNanos;
    }
}
