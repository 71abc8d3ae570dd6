package io.safca.protocol.config;

import java.nio.file.Path;

/** The value of the option {@code log}. */
public sealed interface LogTarget {
    record Stderr() implements LogTarget {}

    record Off() implements LogTarget {}

    record File(Path path) implements LogTarget {}
}
