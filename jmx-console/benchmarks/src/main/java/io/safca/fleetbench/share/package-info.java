/** Nodes on one thrashing database, with and without a budget. */
@NullMarked
package io.safca.fleetbench.share;

import org.jspecify.annotations.NullMarked;
