package io.safca.benchmarks.results;

import java.nio.file.Path;

/** A PNG file that a run has drawn, and the words that stand for it on a page. */
public record Plot(Path file, String description) {}
