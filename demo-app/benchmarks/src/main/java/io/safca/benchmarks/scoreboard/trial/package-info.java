/** One run of one contender on one row, inside the measured JVM, and its scoring. */
@NullMarked
package io.safca.benchmarks.scoreboard.trial;

import org.jspecify.annotations.NullMarked;
