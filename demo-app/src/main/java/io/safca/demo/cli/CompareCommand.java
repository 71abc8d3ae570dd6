package io.safca.demo.cli;

import io.safca.demo.compare.Comparison;
import io.safca.demo.compare.Jars;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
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

    @Option(
            names = "--agent",
            paramLabel = "JAR",
            description = "The agent's jar, if not the one built beside this jar.")
    @Nullable
    Path agent;

    @Option(
            names = "--agent-options",
            paramLabel = "LIST",
            showDefaultValue = Visibility.NEVER,
            description = "The agent's options, as key=value,key=value. None by default.")
    String agentOptions = "";

    @Override
    void run(PrintWriter out) throws IOException, InterruptedException {
        var jars = new Jars(Jars.own(), agent != null ? agent : Jars.builtBeside("agent/target/safca-agent.jar"));
        new Comparison(jars, agentOptions, server.settings(), load.schedule(), load.protocol).run(out);
    }
}
