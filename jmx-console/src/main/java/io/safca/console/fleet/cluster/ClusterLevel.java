package io.safca.console.fleet.cluster;

/** What a fleet's probe is of. */
enum ClusterLevel {
    CLUSTER,
    ZONE,
    NODE,
    /** One node's pool. */
    NODE_POOL,
    /** All nodes, as if they were one JVM. */
    JVM,
    DOMAIN,
    /** The pools of one name. */
    POOL,
    RESOURCE
}
