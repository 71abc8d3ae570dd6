package io.safca.protocol.settings;

import io.safca.protocol.Choices;
import io.safca.protocol.Text;
import java.math.BigDecimal;

/** A policy's tunable number. Each is an option, a script key and an attribute of the Pool MBean. */
public enum Threshold {
    /** The queue length at which {@code safca-q} leaves HSHA; 0 stands for the queue's capacity. */
    QUEUE_FULL(0, false),
    /** The queue length below which {@code safca-q} returns; 0 stands for 40% of full. */
    QUEUE_LOW(0, false),
    /** The x of {@code safca-a} and {@code safca-b}. */
    RATE_RISE(20, true),
    /** The y of {@code safca-a} and {@code safca-b}. */
    RESPONSE_RISE(20, true),
    /** TCC's p: the threads added in one step. */
    TCC_ADD(25, true),
    /** TCC's q: the rise in throughput that justifies a step. */
    TCC_GAIN(14, true),
    /** TCC's w: the threads cut as a cycle begins. */
    TCC_CUT(39, true),
    /** TCC's r: the threads removed in one step. */
    TCC_REMOVE(10, true);

    final double byDefault;
    private final boolean percent;

    Threshold(double byDefault, boolean percent) {
        this.byDefault = byDefault;
        this.percent = percent;
    }

    public double parse(String text) {
        String bare = text.strip();
        try {
            double value = new BigDecimal(percent && bare.endsWith("%") ? bare.substring(0, bare.length() - 1) : bare)
                    .doubleValue();
            if (percent ? value >= 1 && value <= 1000 : value >= 0 && value == (int) value) {
                return value;
            }
        } catch (NumberFormatException e) {
            // Refused below, like a number out of range.
        }
        throw new IllegalArgumentException(this + " " + Text.quote(text) + " is not "
                + (percent
                        ? "a percentage from 1 to 1000, such as 20"
                        : "a whole number of tasks (0 for the default)"));
    }

    @Override
    public String toString() {
        return Choices.label(this);
    }
}
