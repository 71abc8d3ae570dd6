package io.safca.protocol.state;

import java.util.List;

/**
 * What the dashboard needs to find its way, in a size that does not grow with the number of pools. Times are
 * milliseconds since the epoch.
 *
 * @param started when this run of the agent, or of the fleet's server, began
 * @param node the chosen one, if a peer serves its own dashboard; otherwise empty
 * @param probes the tree from the top down, or else the matches of a search
 * @param pin of the chosen pool, even while its mode suspends it; empty if it has none
 * @param hasHistory whether the chosen pool has one
 * @param notes what a fleet's nodes differ in, or how the chosen one is set
 * @param endpoints the first of the chosen pool's, slow ones first
 * @param incidents the latest of the chosen pool, or of all pools
 */
public record Overview(
        long started,
        long time,
        boolean ofFleet,
        boolean hasKillSwitch,
        String node,
        int nodes,
        int nodesAnswering,
        int pools,
        List<Row> probes,
        Row chosen,
        String pin,
        long pinSecondsLeft,
        boolean hasHistory,
        List<String> notes,
        List<EndpointReport> endpoints,
        int endpointsLeftOut,
        List<Incident> incidents) {
    /**
     * One probe.
     *
     * @param pool the one that it is of; empty if there is none
     * @param verdict that of its pool, or of the worst pool below it; empty if there is none
     * @param leftOut how many probes after it, with the same parent, are not listed
     */
    public record Row(
            String id,
            int depth,
            String level,
            String state,
            String problem,
            String pool,
            String verdict,
            int leftOut) {}
}
