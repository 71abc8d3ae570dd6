/** The real processes that a benchmark runs on loopback. */
@NullMarked
package io.safca.fleetbench.process;

import org.jspecify.annotations.NullMarked;
