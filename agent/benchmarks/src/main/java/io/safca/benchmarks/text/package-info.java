/** Durations as they are typed, and tables as they are printed. */
@NullMarked
package io.safca.benchmarks.text;

import org.jspecify.annotations.NullMarked;
