package io.safca.protocol.settings;

import static io.safca.protocol.settings.Threshold.QUEUE_FULL;
import static io.safca.protocol.settings.Threshold.QUEUE_LOW;
import static io.safca.protocol.settings.Threshold.TCC_ADD;
import static io.safca.protocol.settings.Threshold.TCC_CUT;
import static io.safca.protocol.settings.Threshold.TCC_GAIN;
import static io.safca.protocol.settings.Threshold.TCC_REMOVE;

import io.safca.protocol.Text;
import java.util.HashMap;
import java.util.Map;

/** One pool's thresholds: those that were set, and defaults for the rest. */
public record Thresholds(Map<Threshold, Double> set) {
    public static final Thresholds DEFAULT = new Thresholds(Map.of());

    public double get(Threshold threshold) {
        return set.getOrDefault(threshold, threshold.byDefault);
    }

    /** A percentage as a fraction. */
    public double share(Threshold threshold) {
        return get(threshold) / 100;
    }

    public Thresholds with(Threshold threshold, double value) {
        Map<Threshold, Double> changed = new HashMap<>(set);
        changed.put(threshold, value);
        return new Thresholds(Map.copyOf(changed));
    }

    /** Refuses thresholds that do not fit together. It runs after a whole script, which may pass through such a state. */
    public void check() {
        if (get(QUEUE_FULL) > 0 && get(QUEUE_LOW) > get(QUEUE_FULL)) {
            throw new IllegalArgumentException(show(QUEUE_LOW) + " is above " + show(QUEUE_FULL));
        }
        double p = share(TCC_ADD);
        double q = share(TCC_GAIN);
        double leastGain = p * (p + 1) / (p + 2);
        if (q <= leastGain || q >= p) {
            throw new IllegalArgumentException(show(TCC_GAIN) + " would not share a bottleneck fairly: with "
                    + show(TCC_ADD) + " it must be above " + Text.number(100 * leastGain) + " and below "
                    + Text.number(100 * p));
        }
        double leastCut = 1 - (p / q - 1) * (p / q - 1);
        if (share(TCC_CUT) < leastCut || share(TCC_CUT) >= 1) {
            throw new IllegalArgumentException(show(TCC_CUT) + " would not share a bottleneck fairly: with "
                    + show(TCC_ADD) + " and " + show(TCC_GAIN) + " it must be at least " + Text.number(100 * leastCut)
                    + " and below 100");
        }
        if (share(TCC_REMOVE) >= 1) {
            throw new IllegalArgumentException(show(TCC_REMOVE) + " must be below 100");
        }
    }

    private String show(Threshold threshold) {
        return threshold + "=" + Text.number(get(threshold));
    }
}
