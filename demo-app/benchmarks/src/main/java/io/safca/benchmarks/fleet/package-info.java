/** A fleet of real processes on loopback. Below it is one package for each benchmark of the fleet commands. */
@NullMarked
package io.safca.benchmarks.fleet;

import org.jspecify.annotations.NullMarked;
