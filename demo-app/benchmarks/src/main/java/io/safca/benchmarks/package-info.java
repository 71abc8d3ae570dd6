/** The command line of the benchmarks. */
@NullMarked
package io.safca.benchmarks;

import org.jspecify.annotations.NullMarked;
