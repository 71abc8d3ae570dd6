package io.safca.benchmarks.fleet.supervise;

import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadPhase;
import java.time.Duration;
import java.util.List;

/** What both contenders meet, and the limits that both have. Times are from the start of the load. */
final class LoadAndFaults {
    static final int MIN_NODES = 2;
    static final int MAX_NODES = 5;
    static final Duration SLA = Duration.ofSeconds(3);
    static final Duration ROUND = Duration.ofMillis(500);
    static final Duration SLOW = Duration.ofMillis(700);
    static final Duration SETTLE = Duration.ofSeconds(5);

    /** With up to 16 threads and 300 ms an order, a node serves 53 a second. */
    static final String AGENT = "ceiling=2x";

    static final List<String> NODE = List.of("--threads=8", "--queue=100", "--service-time=100ms");
    static final String QUERY = "--service-time=200ms";

    static final Duration AGEING = Duration.ofSeconds(12);
    static final Duration DEADLOCK = Duration.ofSeconds(68);
    static final Duration DATABASE_SLOW = Duration.ofSeconds(122);
    static final Duration DATABASE_WELL = Duration.ofSeconds(137);
    static final int SLOWDOWN = 10;

    private static final List<LoadPhase> LOAD =
            List.of(phase(30, 60), phase(12, 110), phase(12, 140), phase(28, 170), phase(8, 110), phase(60, 50));

    private LoadAndFaults() {}

    /** Before the contender starts, so that it meets the JVMs as it would in a running fleet. */
    static ArrivalSchedule warmUp() {
        return ArrivalSchedule.poisson(List.of(phase(3, 40)), 0);
    }

    static ArrivalSchedule load(long seed) {
        return ArrivalSchedule.poisson(LOAD, seed);
    }

    private static LoadPhase phase(int seconds, int rate) {
        return new LoadPhase(LoadPhase.PhaseKind.CALM, Duration.ofSeconds(seconds), rate);
    }
}
