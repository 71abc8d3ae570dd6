package io.safca.benchmarks.thesis;

import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.LoadPhase.PhaseKind;
import io.safca.demo.server.ServerSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * The thesis's server and load, on a clock that runs {@code speed} times as fast. Every time shrinks and every rate
 * grows by that factor, so the threads in use and the arrivals in an interval stay the thesis's. Cutting the arrivals
 * instead would drown the 20% thresholds of SAFCA-A and SAFCA-B in Poisson noise.
 */
public record ThesisSetup(int speed, int bursts, long seed) {
    private static final int THREADS = 60;
    private static final Duration SERVICE_TIME = Duration.ofSeconds(1);
    private static final Duration INTERVAL = Duration.ofSeconds(5);
    private static final double CALM_RATE = 50;
    private static final double BURST_RATE = 200;

    /** Intervals at the start that no figure includes: the JVM is loading and compiling. */
    static final int WARMUP_INTERVALS = 4;

    public ThesisSetup {
        if (speed < 1 || speed > 50 || SERVICE_TIME.toMillis() % speed != 0) {
            throw new IllegalArgumentException("the speed must be 1, 2, 4, 5, 8, 10, 20, 25, 40 or 50, not " + speed);
        }
        if (bursts < 1 || bursts > 50) {
            throw new IllegalArgumentException("the number of bursts must be from 1 to 50, not " + bursts);
        }
    }

    Duration interval() {
        return INTERVAL.dividedBy(speed);
    }

    Duration serviceTime() {
        return SERVICE_TIME.dividedBy(speed);
    }

    ServerSettings server(Variant variant) {
        return new ServerSettings(THREADS, variant.queue, serviceTime());
    }

    String agentOptions(Variant variant) {
        return variant.agentOptions + ",interval=" + interval().toMillis() + "ms";
    }

    /** The same arrivals for every variant that meets the same trouble. */
    ArrivalSchedule schedule(Variant.Trouble trouble) {
        var phases = new ArrayList<>(List.of(phase(PhaseKind.WARMUP, WARMUP_INTERVALS)));
        switch (trouble) {
            case BURST -> {
                var random = new Random(seed);
                for (int burst = 0; burst < bursts; burst++) {
                    phases.add(phase(PhaseKind.CALM, random.nextInt(20, 31)));
                    phases.add(phase(PhaseKind.BURST, random.nextInt(10, 21)));
                }
                phases.add(phase(PhaseKind.CALM, 5));
            }
            case DEADLOCK -> phases.addAll(List.of(phase(PhaseKind.CALM, 4), phase(PhaseKind.DEADLOCK, 8)));
        }
        return ArrivalSchedule.poisson(phases, seed);
    }

    private LoadPhase phase(PhaseKind kind, int intervals) {
        return new LoadPhase(
                kind, interval().multipliedBy(intervals), speed * (kind == PhaseKind.BURST ? BURST_RATE : CALM_RATE));
    }
}
