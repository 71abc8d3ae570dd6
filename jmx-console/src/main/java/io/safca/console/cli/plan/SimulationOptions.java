package io.safca.console.cli.plan;

import io.safca.console.predict.Predictor;
import io.safca.console.predict.ProgressLine;
import io.safca.console.text.Printable;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options of the commands that simulate. */
final class SimulationOptions {
    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same answer. Default: 1.")
    long seed = 1;

    @Option(
            names = "--tasks",
            paramLabel = "N",
            converter = PredictConverters.Tasks.class,
            description = "Tasks to simulate in each run. More narrow the intervals. Default: up to a million.")
    @Nullable
    Integer tasks;

    Predictor predictor(CommandSpec spec) {
        return new Predictor(
                seed,
                tasks == null ? OptionalInt.empty() : OptionalInt.of(tasks),
                new ProgressLine(line -> tell(spec, line), System::nanoTime));
    }

    /** On stderr, so that the answer stays fit for a pipe. */
    static void tell(CommandSpec spec, String line) {
        spec.commandLine()
                .getErr()
                .append(Printable.line(line))
                .append(System.lineSeparator())
                .flush();
    }
}
