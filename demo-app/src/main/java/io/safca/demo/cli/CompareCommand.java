package io.safca.demo.cli;

import io.safca.demo.experiment.Comparison;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description = "Send the same load to a fresh server without and with the agent.",
        footer = "%nExample: demo-app/run --agent-options policy=safca-r calm=5s deadlock=10s")
final class CompareCommand extends Subcommand {
    @Mixin
    LoadOptions load = new LoadOptions();

    @Mixin
    ServerOptions server = new ServerOptions();

    @Mixin
    AgentOption agent = new AgentOption();

    @Option(
            names = "--agent-options",
            paramLabel = "LIST",
            showDefaultValue = Visibility.NEVER,
            description = "The agent's options, as key=value,key=value. None by default.")
    String agentOptions = "";

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException, URISyntaxException {
        new Comparison(agent.jars(), agentOptions, server.settings(), load.schedule(), load.protocol).run(out);
    }
}
