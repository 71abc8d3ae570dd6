package io.safca.demo.cli;

import io.safca.demo.experiment.Jars;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says where the agent is. */
final class AgentOption {
    @Option(
            names = "--agent",
            paramLabel = "JAR",
            description = "The agent's jar, if not the one built beside this jar.")
    @Nullable
    Path agent;

    Jars jars() throws URISyntaxException {
        return new Jars(Jars.own(), agent != null ? agent : Jars.builtBeside("agent/target/safca-agent.jar"));
    }
}
