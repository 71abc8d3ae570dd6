package io.safca.demo.load;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Every arrival of a load, planned before it starts, so that a slow server cannot slow the load down. */
public record ArrivalSchedule(List<LoadPhase> phases, List<Arrival> arrivals) {
    /** The generator keeps every request in memory. */
    private static final int MAX_REQUESTS = 2_000_000;

    /** Plans Poisson arrivals. The same phases and seed give the same schedule on any JVM. */
    public static ArrivalSchedule poisson(List<LoadPhase> phases, long seed) {
        return poisson(phases, seed, MAX_REQUESTS);
    }

    /** Refuses a load of more than about {@code limit} requests. */
    public static ArrivalSchedule poisson(List<LoadPhase> phases, long seed, int limit) {
        double expected = expectedRequests(phases);
        if (expected > limit) {
            throw new IllegalArgumentException(
                    "the load has about " + Math.round(expected) + " requests; the limit is " + limit);
        }
        var random = new Random(seed);
        var arrivals = new ArrayList<Arrival>();
        long start = 0;
        for (int index = 0; index < phases.size(); index++) {
            LoadPhase phase = phases.get(index);
            long end = start + phase.length().toNanos();
            for (double at = start + gap(random, phase); at < end; at += gap(random, phase)) {
                arrivals.add(new Arrival((long) at, index));
            }
            start = end;
        }
        return new ArrivalSchedule(List.copyOf(phases), List.copyOf(arrivals));
    }

    public static double expectedRequests(List<LoadPhase> phases) {
        return phases.stream()
                .mapToDouble(phase -> phase.rate() * phase.length().toNanos() / 1e9)
                .sum();
    }

    // Random.nextExponential would do, but its algorithm is free to change between JDKs.
    private static double gap(Random random, LoadPhase phase) {
        return -StrictMath.log(1 - random.nextDouble()) / phase.rate() * 1e9;
    }

    /** When the phase with this index begins. */
    public Duration startOf(int phase) {
        return phases.stream().limit(phase).map(LoadPhase::length).reduce(Duration.ZERO, Duration::plus);
    }

    public Duration length() {
        return startOf(phases.size());
    }
}
