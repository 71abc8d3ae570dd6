package io.safca.console.cli;

import java.time.Duration;
import picocli.CommandLine.Option;

/** How long the pin of a {@code switch} lasts. */
public final class PinOption {
    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description =
                    "When the pin expires, like 30s, 10m or 2h. Default: only `${PARENT-COMMAND-FULL-NAME} resume` lifts it.")
    Duration length = Duration.ZERO;

    /** Rounded up, since 0 seconds means for ever. */
    public long seconds() {
        return length.plusMillis(999).toSeconds();
    }
}
