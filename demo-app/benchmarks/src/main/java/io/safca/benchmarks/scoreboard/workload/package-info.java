/** The scoreboard's rows: when tasks arrive, and what they do. */
@NullMarked
package io.safca.benchmarks.scoreboard.workload;

import org.jspecify.annotations.NullMarked;
