package io.safca.console.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.text.Printable;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that prints a report. It holds the options that all of them share. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public abstract class ReportingCommand implements Runnable {
    @Spec
    protected CommandSpec spec;

    @Option(names = "--json", description = "Print JSON.")
    protected boolean json;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            defaultValue = "10s",
            description = "How long to wait for each answer. Default: ${DEFAULT-VALUE}.")
    protected Duration timeout;

    protected abstract Report report();

    @Override
    public void run() {
        print(report());
    }

    protected final void print(Report report) {
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Printable.json(report.json()));
        } else {
            report.lines().forEach(line -> out.println(Printable.line(line)));
        }
    }

    /** What a command found, for a script and for a person. */
    public record Report(JsonElement json, List<String> lines) {
        /** The lines with which the agent answered a change. */
        public static Report changes(JsonElement answer) {
            List<String> lines = answer.getAsString().lines().toList();
            JsonArray changes = new JsonArray();
            lines.forEach(changes::add);
            JsonObject json = new JsonObject();
            json.add("changes", changes);
            return new Report(json, lines);
        }

        /** The line with which a pool answered an operation. */
        public static Report outcome(String pool, JsonElement message) {
            JsonObject json = new JsonObject();
            json.addProperty("name", pool);
            json.add("message", message);
            return new Report(json, List.of(message.getAsString()));
        }
    }
}
