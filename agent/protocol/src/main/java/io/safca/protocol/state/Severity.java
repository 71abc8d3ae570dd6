package io.safca.protocol.state;

import java.util.Comparator;
import java.util.function.Supplier;

/**
 * How badly a pool fares. One that fails its callers is worse than one that has been rescued, whatever their verdicts.
 *
 * @param harm in steps so coarse that pools do not trade places at every look
 */
public record Severity(int harm, Verdict verdict) implements Comparable<Severity> {
    private static final double KEEPS_UP = 0.8;
    private static final Comparator<Severity> ORDER =
            Comparator.comparingInt(Severity::harm).thenComparing(Severity::verdict);

    /** The gauges are asked for only if the verdict is one of trouble. */
    public static Severity of(Verdict verdict, Supplier<Gauges> gauges) {
        if (!verdict.isTrouble()) {
            return new Severity(0, verdict);
        }
        Gauges now = gauges.get();
        boolean stalled = now.throughput() == 0 && (verdict == Verdict.FAULTY || now.queueLength() > 0);
        boolean failing = stalled || now.throughput() < KEEPS_UP * now.arrivalRate();
        return new Severity(failing ? 2 : now.queueLength() > now.threads() ? 1 : 0, verdict);
    }

    public boolean troubled() {
        return verdict.isTrouble();
    }

    @Override
    public int compareTo(Severity other) {
        return ORDER.compare(this, other);
    }
}
