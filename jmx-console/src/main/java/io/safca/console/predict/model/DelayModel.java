package io.safca.console.predict.model;

import java.util.Locale;

/** How closely a net follows the measured delays. */
public enum DelayModel {
    /** Every measured delay is exponential, with its mean. */
    BASE,
    /** Every measured delay has its mean and its deviation. */
    REFINED;

    public DelayFit fit(Delay delay) {
        return DelayFit.of(this == BASE ? new Delay(delay.mean(), delay.mean()) : delay);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
