package io.safca.console.cli.jvm;

import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.cli.Candidates;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "mode",
        description = "Show or set the agent's mode. Anything but manage returns every loan.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca mode 4242", "  safca mode 4242 off"})
public final class ModeCommand extends AgentCommand {
    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "MODE",
            completionCandidates = Candidates.Modes.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    @Nullable
    String mode;

    @Override
    protected Report ask(RemoteAgent agent) {
        if (mode != null) {
            agent.setMode(mode);
        }
        String now = agent.mode();
        JsonObject answer = new JsonObject();
        answer.addProperty("mode", now);
        return new Report(answer, List.of("The agent's mode is " + now + "."));
    }
}
