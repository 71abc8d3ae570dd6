package io.safca.console.cli.jvm;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.cli.AgentJar;
import io.safca.console.cli.ReportingCommand;
import io.safca.console.connection.Failure;
import io.safca.console.text.Printable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** It has the agent's own jar read the file, so the two cannot disagree. */
@Command(
        name = "check",
        description = "Check a configuration file as the agent would read it. It needs no running JVM.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca check safca.yaml", "  safca check safca.yaml policy-jar=mine.jar --json"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CheckCommand extends ReportingCommand {
    private static final List<String> SECTIONS = List.of("pools", "domains", "probes", "constraints", "rules");

    @Parameters(index = "0", paramLabel = "FILE", description = "The YAML file that the option config would name.")
    Path file;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "OPTIONS",
            description = "The agent's other options, if the file depends on them, like policy-jar=mine.jar.")
    String options = "";

    @Option(names = "--agent", paramLabel = "JAR", description = "Default: safca-agent.jar, beside the console's.")
    @Nullable
    Path agent;

    @Override
    protected Report report() {
        JsonObject answer = new Gson().toJsonTree(read()).getAsJsonObject();
        List<JsonElement> problems = answer.getAsJsonArray("problems").asList();
        answer.addProperty("valid", problems.isEmpty());
        if (problems.isEmpty()) {
            String counts = SECTIONS.stream()
                    .map(section -> section + ": " + answer.get(section))
                    .collect(Collectors.joining(", "));
            return new Report(answer, List.of(file + " is valid (" + counts + ")."));
        }
        if (json) {
            print(new Report(answer, List.of()));
        } else {
            problems.forEach(problem -> spec.commandLine().getErr().println(Printable.line(problem.getAsString())));
        }
        throw new Failure(file + " has " + problems.size() + (problems.size() == 1 ? " problem" : " problems"));
    }

    private Object read() {
        Path jar = AgentJar.find(agent);
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            return loader.loadClass("io.safca.bootstrap.SafcaAgent")
                    .getMethod("check", String.class, String.class)
                    .invoke(null, file.toString(), options);
        } catch (InvocationTargetException e) {
            throw new Failure("the agent in " + jar + " failed to read " + file + " (" + Failure.reason(e) + ")", e);
        } catch (IOException | ReflectiveOperationException e) {
            throw new Failure("the agent in " + jar + " cannot check a file (" + e + ")", e);
        }
    }
}
