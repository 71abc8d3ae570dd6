package io.safca.console.fleet.cluster;

import io.safca.protocol.state.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The order of the verdicts. */
public final class VerdictOrder {
    private static final List<String> WORSE_AND_WORSE = List.of(
            Verdict.IDLE.name(),
            Verdict.HEALTHY.name(),
            Verdict.SATURATED.name(),
            Verdict.CPU_BOUND.name(),
            Verdict.DOWNSTREAM.name(),
            Verdict.UNKNOWN.name(),
            Verdict.FAULTY.name());

    private VerdictOrder() {}

    /** Higher for a worse one. */
    public static int rank(String verdict) {
        return WORSE_AND_WORSE.indexOf(verdict);
    }

    static String worst(Stream<String> verdicts) {
        return verdicts.max(Comparator.comparingInt(VerdictOrder::rank)).orElse(Verdict.IDLE.name());
    }
}
