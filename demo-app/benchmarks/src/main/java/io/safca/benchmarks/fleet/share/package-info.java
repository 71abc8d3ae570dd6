/** Nodes on one thrashing database, with and without a budget. */
@NullMarked
package io.safca.benchmarks.fleet.share;

import org.jspecify.annotations.NullMarked;
