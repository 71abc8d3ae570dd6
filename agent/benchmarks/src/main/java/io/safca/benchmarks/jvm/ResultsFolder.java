package io.safca.benchmarks.jvm;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that says where results, logs and plots go. */
@SuppressWarnings("NullAway.Init") // picocli sets the field.
public final class ResultsFolder {
    @Option(
            names = "--results",
            paramLabel = "FOLDER",
            defaultValue = "${sys:project.root}/agent/benchmarks/target/results",
            description = "Folder for results, logs and plots.")
    Path path;

    public Path path() {
        return path;
    }
}
