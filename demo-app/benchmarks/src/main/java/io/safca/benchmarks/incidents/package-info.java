/** The benchmark {@code incidents}: its commands, its saved runs and its tables. */
@NullMarked
package io.safca.benchmarks.incidents;

import org.jspecify.annotations.NullMarked;
