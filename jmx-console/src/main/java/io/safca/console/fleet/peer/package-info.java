/** A peer: the links of the nodes that have joined it, the way to all other nodes, and the services that it runs when elected. */
@NullMarked
package io.safca.console.fleet.peer;

import org.jspecify.annotations.NullMarked;
