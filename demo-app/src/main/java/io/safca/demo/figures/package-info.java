/** The tables and statistics in which the demo and the benchmarks report. */
@NullMarked
package io.safca.demo.figures;

import org.jspecify.annotations.NullMarked;
