package io.safca.console.fleet.cluster;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The order of the verdicts. */
public final class VerdictOrder {
    private static final List<String> WORSE_AND_WORSE =
            List.of("IDLE", "HEALTHY", "SATURATED", "CPU_BOUND", "DOWNSTREAM", "UNKNOWN", "FAULTY");

    private VerdictOrder() {}

    /** Higher for a worse one. */
    public static int rank(String verdict) {
        return WORSE_AND_WORSE.indexOf(verdict);
    }

    static String worst(Stream<String> verdicts) {
        return verdicts.max(Comparator.comparingInt(VerdictOrder::rank)).orElse("IDLE");
    }
}
