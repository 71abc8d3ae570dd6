package io.safca.console.fleet.cluster;

import io.safca.protocol.state.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The order of {@link Verdict}, for the names that nodes send. One that this version does not know comes first. */
public final class VerdictOrder {
    private static final List<String> WORSE_AND_WORSE =
            Stream.of(Verdict.values()).map(Verdict::name).toList();

    private VerdictOrder() {}

    /** Higher for a worse one. */
    public static int rank(String verdict) {
        return WORSE_AND_WORSE.indexOf(verdict);
    }

    static String worst(Stream<String> verdicts) {
        return verdicts.max(Comparator.comparingInt(VerdictOrder::rank)).orElse(Verdict.IDLE.name());
    }
}
