package io.safca.console.cli.fleet;

import io.safca.console.cli.ProbeTree;
import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.ClusterProbe;
import io.safca.console.fleet.cluster.ClusterProbes;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "probes",
        description = "Show the probes of the cluster, its zones and nodes, and of each pool across them.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet probes --nodes nodes.txt",
            "  safca fleet probes --nodes nodes.txt orders",
            "  safca fleet probes --nodes nodes.txt cluster/east --json"
        })
final class FleetProbesCommand extends ClusterCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "PROBE",
            description = "An id, or a path like cluster/east/web1. Default: every probe.")
    @Nullable
    String path;

    @Override
    Report describe(Cluster cluster) {
        ClusterProbes probes = new ClusterProbes(cluster);
        String top = path == null ? null : probes.find(path);
        return ProbeTree.of(
                probes.byId().values().stream().map(ClusterProbe::json).toList(), top);
    }
}
