package io.safca.console.cli.fleet;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.PoolList;
import io.safca.console.fleet.cluster.Cluster;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "pools",
        description = "List the pools of all nodes, merged by name.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet pools --nodes nodes.txt",
            "  safca fleet pools --nodes nodes.txt --password-file safca.password --json"
        })
final class FleetPoolsCommand extends ClusterCommand {
    @Override
    Report describe(Cluster cluster) {
        return PoolList.of(cluster.pools(), () -> List.of("No pools: " + RemoteAgent.whyNoPools(cluster.mode()) + "."));
    }
}
