package io.safca.console.cli.fleet;

import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.SnapshotPoller;
import io.safca.console.text.Failure;
import java.util.Map;

/** A command that reports on a fleet once. A missing node costs a warning; it fails only if no node answers. */
abstract class ClusterCommand extends FleetSubcommand {
    private static final int MOST_REASONS = 20;

    abstract Report describe(Cluster cluster);

    @Override
    protected final Report report() {
        Cluster cluster = new SnapshotPoller(openView(), news -> {}).refresh();
        Map<String, String> missing = cluster.missing();
        missing.keySet().stream().limit(MOST_REASONS).forEach(node -> tell(node + " is missing: " + missing.get(node)));
        if (missing.size() > MOST_REASONS) {
            tell("and " + (missing.size() - MOST_REASONS) + " more are missing: `safca fleet probes` has every reason");
        }
        if (missing.size() == cluster.size()) {
            throw new Failure(cluster.size() == 0 ? "no node has joined" : "no node answers");
        }
        return describe(cluster);
    }
}
