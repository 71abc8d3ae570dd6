/** Runs the trials, keeps their results, and reports on them. */
@NullMarked
package io.safca.benchmarks.scoreboard;

import org.jspecify.annotations.NullMarked;
