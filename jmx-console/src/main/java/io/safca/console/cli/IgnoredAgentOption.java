package io.safca.console.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A released flag is never removed, so the commands that need no agent's jar still take this one. */
public final class IgnoredAgentOption {
    @Option(names = "--agent", paramLabel = "JAR", description = "Has no effect: this command needs no agent's jar.")
    @Nullable
    Path jar;
}
