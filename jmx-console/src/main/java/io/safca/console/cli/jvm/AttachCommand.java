package io.safca.console.cli.jvm;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.safca.console.agent.AgentJar;
import io.safca.console.agent.Attachment;
import io.safca.console.agent.ListedJvm;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.cli.ReportingCommand;
import io.safca.console.connection.Target;
import io.safca.console.text.Failure;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "attach",
        description = "Load the agent into a running JVM. With no PID, list the JVMs.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca attach", "  safca attach 4242", "  safca attach 4242 mode=observe,ceiling=4x"})
public final class AttachCommand extends ReportingCommand {
    private static final int LONGEST_COMMAND = 100;
    private static final Table<ListedJvm> JVMS = new Table<>(List.of(
            Column.right("PID", jvm -> Long.toString(jvm.pid())),
            Column.left("COMMAND", jvm -> shorten(jvm.command()))));

    @Parameters(index = "0", arity = "0..1", paramLabel = "PID", description = "A JVM on this machine.")
    Target.@Nullable Pid target;

    @Parameters(
            index = "1..*",
            paramLabel = "OPTIONS",
            description = "The agent's options, such as mode=observe,ceiling=4x.")
    List<String> options = new ArrayList<>();

    @Option(
            names = "--agent",
            paramLabel = "JAR",
            description = "The agent's jar, as that JVM sees it. Default: safca-agent.jar beside the console's.")
    @Nullable
    Path jar;

    @Override
    protected Report report() {
        return target == null ? list() : attach(target);
    }

    private static Report list() {
        List<ListedJvm> jvms = ListedJvm.all();
        return new Report(
                new Gson().toJsonTree(jvms),
                jvms.isEmpty()
                        ? List.of("No JVMs are in sight. Those of another user show only to that user and to root.")
                        : JVMS.lines(jvms).stream().map(String::stripTrailing).toList());
    }

    private Report attach(Target.Pid pid) {
        Attachment attachment = Attachment.load(pid, AgentJar.find(jar, pid), String.join(",", options), timeout);
        JsonObject outcome = new JsonObject();
        outcome.addProperty("pid", pid.pid());
        outcome.addProperty("started", attachment.started());
        outcome.addProperty("message", attachment.message());
        String found;
        List<String> heldBack = List.of();
        try (RemoteAgent agent = RemoteAgent.attached(pid, timeout)) {
            List<String> pools = agent.poolNames();
            outcome.add("pools", new Gson().toJsonTree(pools));
            found = pools.isEmpty()
                    ? AgentCommand.noPools(agent).get(0)
                    : "Pools: " + String.join(", ", pools) + ". Next: safca explain " + pid.pid();
            heldBack = UnmanagedOverloads.explain(agent);
            outcome.add("advice", new Gson().toJsonTree(heldBack));
        } catch (Failure e) {
            found = "The agent runs, but its pools cannot be listed: " + e.getMessage();
            outcome.addProperty("warning", found);
        }
        List<String> lines = new ArrayList<>(List.of(attachment.message(), found));
        heldBack.forEach(explanation -> ("\n" + explanation).lines().forEach(lines::add));
        return new Report(outcome, lines);
    }

    private static String shorten(String command) {
        return command.length() <= LONGEST_COMMAND ? command : command.substring(0, LONGEST_COMMAND) + "...";
    }
}
