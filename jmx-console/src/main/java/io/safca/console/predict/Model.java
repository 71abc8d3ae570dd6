package io.safca.console.predict;

import java.util.Locale;

/** How closely a net follows the measured delays. */
public enum Model {
    /** Every measured delay is exponential, with its mean. */
    BASE,
    /** Every measured delay has its mean and its deviation. */
    REFINED;

    Fit fit(Delay delay) {
        return Fit.of(this == BASE ? new Delay(delay.mean(), delay.mean()) : delay);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
