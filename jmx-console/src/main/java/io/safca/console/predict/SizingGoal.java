package io.safca.console.predict;

/** What a size must achieve. Without a limit on rejections, a small pool would meet any p99 by turning tasks away. */
public record SizingGoal(double p99Millis, double rejectedRatio) {
    /** One task in a thousand. */
    public static final double DEFAULT_REJECTED = 0.001;

    /** The cautious end of each interval must do. */
    boolean isMetBy(Prediction prediction) {
        Estimate rejected = prediction.rejectedRatio();
        // A constant run time differs from itself by the rounding of the clock.
        return prediction.p99Response().high() <= p99Millis * (1 + 1e-6)
                && (rejected.value() == 0 || rejected.high() <= rejectedRatio);
    }
}
