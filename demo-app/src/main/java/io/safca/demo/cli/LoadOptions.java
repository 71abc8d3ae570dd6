package io.safca.demo.cli;

import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.Protocol;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The options that shape a load. The default rates are the thesis's. */
final class LoadOptions {
    @Parameters(
            paramLabel = "PHASE",
            showDefaultValue = Visibility.NEVER,
            description = {
                "KIND=TIME, where KIND is calm, burst, warmup or deadlock. Only a burst has the burst rate. "
                        + "A deadlock phase begins by injecting one.",
                "  Default: calm=7s burst=12s calm=5s"
            })
    List<String> phases = List.of("calm=7s", "burst=12s", "calm=5s");

    @Option(names = "--calm-rate", paramLabel = "N", description = "Mean requests a second outside bursts.")
    int calmRate = 50;

    @Option(names = "--burst-rate", paramLabel = "N", description = "Mean requests a second in a burst.")
    int burstRate = 200;

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the arrival times.")
    long seed = 1;

    @Option(names = "--protocol", paramLabel = "NAME", description = "One of ${COMPLETION-CANDIDATES}.")
    Protocol protocol = Protocol.UDP;

    ArrivalSchedule schedule() {
        return ArrivalSchedule.poisson(phases.stream().map(this::phase).toList(), seed);
    }

    private LoadPhase phase(String text) {
        String[] parts = text.split("=", 2);
        LoadPhase.PhaseKind kind = Arrays.stream(LoadPhase.PhaseKind.values())
                .filter(candidate -> parts.length == 2 && candidate.name().equalsIgnoreCase(parts[0]))
                .findAny()
                .orElseThrow(() ->
                        new IllegalArgumentException("'" + text + "' is not a phase such as burst=10s; the kinds are "
                                + List.of(LoadPhase.PhaseKind.values())));
        try {
            return new LoadPhase(
                    kind,
                    new DurationConverter().convert(parts[1]),
                    kind == LoadPhase.PhaseKind.BURST ? burstRate : calmRate);
        } catch (TypeConversionException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
