package io.safca.console.cli.plan;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that recommend a size for every pool. */
final class SizingOption {
    @Option(
            names = "--p99",
            paramLabel = "TIME",
            converter = PredictConverters.Time.class,
            description = "The response time to size for. Default: a fifth above each pool's p99 when no task waits.")
    @Nullable
    Double p99;
}
