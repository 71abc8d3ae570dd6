/**
 * The probes of a fleet. A {@code SnapshotPoller} gathers each node's {@code Snapshot} into a {@code Cluster}, which never changes;
 * merged pools, places and probes are worked out from that.
 */
@NullMarked
package io.safca.console.fleet.cluster;

import org.jspecify.annotations.NullMarked;
