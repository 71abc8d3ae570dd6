package io.safca.benchmarks.jvm;

import java.time.Duration;
import java.util.List;

/** A program to run in a fresh JVM. Its stderr, and so the agent's log, is kept in the file {@code log}. */
public record Launch(String log, List<String> flags, Class<?> main, List<String> arguments, Duration timeout) {}
