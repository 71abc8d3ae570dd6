/** The benchmarks of the fleet commands. */
@NullMarked
package io.safca.fleetbench;

import org.jspecify.annotations.NullMarked;
