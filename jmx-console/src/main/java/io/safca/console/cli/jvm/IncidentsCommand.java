package io.safca.console.cli.jvm;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.protocol.mbean.ManagerMXBean;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "incidents",
        description = "List the episodes of trouble, newest first, with the cause of each and what to change.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca incidents 4242", "  safca incidents 4242 --json"})
public final class IncidentsCommand extends AgentCommand {
    @Override
    protected Report ask(RemoteAgent agent) {
        JsonArray incidents = agent.manage(ManagerMXBean::incidents).getAsJsonArray();
        List<String> lines = new ArrayList<>();
        for (JsonElement incident : incidents) {
            String indent = "";
            for (JsonElement line : incident.getAsJsonObject().getAsJsonArray("lines")) {
                lines.add(indent + line.getAsString());
                indent = "  ";
            }
            lines.add("");
        }
        return new Report(incidents, lines.isEmpty() ? List.of("No incidents.") : lines.subList(0, lines.size() - 1));
    }
}
