/** A pool as a Petri net, and what simulating it says. All times are in milliseconds. */
@NullMarked
package io.safca.console.predict;

import org.jspecify.annotations.NullMarked;
