/** Peers with a thousand nodes: how fast a change spreads, how long a failover takes, and how the load is shared. */
@NullMarked
package io.safca.benchmarks.fleet.peers;

import org.jspecify.annotations.NullMarked;
