package io.safca.console.predict;

import java.util.Arrays;
import java.util.Locale;

/** The agent's architectures. To a net, {@code LF} is {@code HSHA} and {@code VIRTUAL} is {@code DTC}. */
public enum Architecture {
    HSHA,
    ELASTIC,
    DTC,
    LF,
    VIRTUAL;

    public static Architecture parse(String text) {
        String name = text.toUpperCase(Locale.ROOT).replace("/", "");
        return Arrays.stream(values())
                .filter(architecture -> architecture.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + text + "' is not an architecture: choose hsha, elastic, dtc, lf or virtual"));
    }

    public boolean borrows() {
        return this != HSHA && this != LF;
    }
}
