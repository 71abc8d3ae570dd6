package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.cli.ProbeTree;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "probes",
        description = "Show the probes as a tree.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca probes 4242", "  safca probes 4242 jvm/checkout --json"})
public final class ProbesCommand extends AgentCommand {
    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PROBE",
            description = "An id, or a path like jvm/checkout/orders. Default: every probe.")
    @Nullable
    String path;

    @Override
    protected Report ask(RemoteAgent agent) {
        String top = path == null ? null : find(agent, path);
        return ProbeTree.of(agent.probes(), top);
    }

    private static String find(RemoteAgent agent, String path) {
        return agent.manage(manager -> manager.findProbe(path)).getAsString();
    }
}
