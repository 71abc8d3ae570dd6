package io.safca.console.cli.plan;

import static io.safca.console.predict.NumberText.count;

import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.record.OutputFile;
import io.safca.console.record.PoolRecorder;
import io.safca.console.record.RecordingWriter;
import io.safca.console.text.Failure;
import io.safca.console.text.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "record",
        description = "Save the pools' figures and the agent's events to a file, for `report` and `predict`.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca record 4242", "  safca record 4242 --for 10m --output monday.jsonl"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RecordCommand extends AgentCommand {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: safca-DATE-TIME.jsonl.")
    @Nullable
    Path output;

    @Option(names = "--force", description = "Replace the file if it exists.")
    boolean force;

    @Option(names = "--for", paramLabel = "DURATION", description = "Stop after this long. Default: at Ctrl-C.")
    @Nullable
    Duration length;

    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            defaultValue = "1s",
            description = "The time between samples. Default: ${DEFAULT-VALUE}.")
    Duration interval;

    @Override
    protected Report ask(RemoteAgent agent) {
        PoolRecorder recorder = new PoolRecorder(agent);
        Path file = output != null
                ? output
                : Path.of("safca-" + STAMP.format(Instant.ofEpochMilli(recorder.started())) + ".jsonl");
        RecordingWriter writer =
                new RecordingWriter(new OutputFile(file, force), target.toString(), recorder.started());
        // It does nothing once the recording has ended in another way.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (writer.end(null)) {
                print(saved(file, writer));
            }
        }));
        spec.commandLine()
                .getErr()
                .println(Printable.line("Recording " + target + " to " + file + ". Ctrl-C stops it."));
        try {
            recorder.run(writer, interval, length);
        } catch (Failure e) {
            writer.end(e.getMessage());
            throw new Failure(
                    "the recording ended early, and " + file + " keeps its " + count(writer.samples(), "sample") + ": "
                            + e.getMessage(),
                    e);
        }
        writer.end(null);
        return saved(file, writer);
    }

    private static Report saved(Path file, RecordingWriter writer) {
        JsonObject json = new JsonObject();
        json.addProperty("file", file.toString());
        json.addProperty("samples", writer.samples());
        json.addProperty("events", writer.events());
        return new Report(
                json,
                List.of("Saved " + count(writer.samples(), "sample") + " and " + count(writer.events(), "event")
                        + ". See them with: safca report " + file));
    }
}
