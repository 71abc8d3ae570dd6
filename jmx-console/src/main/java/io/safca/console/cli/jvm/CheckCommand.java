package io.safca.console.cli.jvm;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.safca.console.cli.IgnoredAgentOption;
import io.safca.console.cli.ReportingCommand;
import io.safca.console.text.Failure;
import io.safca.console.text.Printable;
import io.safca.protocol.config.OptionsCheck;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** It reads the file with the agent's own code, so the two cannot disagree. */
@Command(
        name = "check",
        description = "Check a configuration file as the agent would read it. It needs no running JVM.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca check safca.yaml", "  safca check safca.yaml policy-jar=mine.jar --json"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CheckCommand extends ReportingCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The YAML file that the option config would name.")
    Path file;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "OPTIONS",
            description = "The agent's other options, if the file depends on them, like policy-jar=mine.jar.")
    String options = "";

    @Mixin
    IgnoredAgentOption agent;

    @Override
    protected Report report() {
        OptionsCheck.Findings found = OptionsCheck.file(file, options);
        List<String> problems = found.problems();
        JsonObject answer = new JsonObject();
        answer.add("problems", new Gson().toJsonTree(problems));
        found.sections().forEach(answer::addProperty);
        answer.addProperty("valid", problems.isEmpty());
        if (problems.isEmpty()) {
            String counts = found.sections().entrySet().stream()
                    .map(section -> section.getKey() + ": " + section.getValue())
                    .collect(Collectors.joining(", "));
            return new Report(answer, List.of(file + " is valid (" + counts + ")."));
        }
        if (json) {
            print(new Report(answer, List.of()));
        } else {
            problems.forEach(problem -> spec.commandLine().getErr().println(Printable.line(problem)));
        }
        throw new Failure(file + " has " + problems.size() + (problems.size() == 1 ? " problem" : " problems"));
    }
}
