/** From a round's evidence to the condition of each node, and of the tier as a whole. */
@NullMarked
package io.safca.console.fleet.supervise.diagnose;

import org.jspecify.annotations.NullMarked;
