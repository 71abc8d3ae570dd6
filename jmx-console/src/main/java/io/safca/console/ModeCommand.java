package io.safca.console;

import com.google.gson.JsonObject;
import io.safca.console.connection.RemoteAgent;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "mode", description = "Show or set the agent's mode. Anything but manage returns every loan.")
final class ModeCommand extends AgentCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "MODE", description = "manage, observe or off.")
    @Nullable
    String mode;

    @Override
    Report ask(RemoteAgent agent) {
        if (mode != null) {
            agent.setMode(mode);
        }
        String now = agent.mode();
        JsonObject answer = new JsonObject();
        answer.addProperty("mode", now);
        return new Report(answer, List.of("The agent's mode is " + now + "."));
    }
}
