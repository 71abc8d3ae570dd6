package io.safca.console.cli.plan;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.safca.console.advice.Advice;
import io.safca.console.advice.PoolAdvice;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.LoginOptions;
import io.safca.console.cli.ReportingCommand;
import io.safca.console.connection.Target;
import io.safca.console.record.AgentHistory;
import io.safca.console.record.OutputFile;
import io.safca.console.record.Recording;
import io.safca.console.record.RecordingReader;
import io.safca.console.report.ReportPage;
import io.safca.console.text.Failure;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Turn an agent's history, or a recording, into one HTML page, with plots and advice.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca report 4242", "  safca report monday.jsonl --p99 500ms --output sizes.html"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ReportCommand extends ReportingCommand {
    private static final Table<PoolAdvice> TABLE = new Table<>(List.of(
            Column.left("POOL", row -> row.pool().name()), Column.left("RECOMMENDATION", PoolAdvice::headline)));

    @Parameters(
            paramLabel = "SOURCE",
            description = "A live TARGET: a pid, a Jolokia URL or a service:jmx: URL. Or a file from `safca record`,"
                    + " finished or not.")
    String source;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: safca-report.html, or the recording's name ending in .html.")
    @Nullable
    Path output;

    @Option(names = "--force", description = "Replace the page if it exists.")
    boolean force;

    @Mixin
    SizingOption sizing = new SizingOption();

    @Mixin
    LoginOptions login = new LoginOptions();

    @Mixin
    SimulationOptions simulation = new SimulationOptions();

    @Override
    protected Report report() {
        // A recording may be named by a number.
        Path file = PoolSource.isLive(source) && !new File(source).isFile() ? null : Path.of(source);
        Recording recording = file == null ? history() : RecordingReader.read(file);
        OutputFile page = new OutputFile(
                file == null ? Objects.requireNonNullElse(output, Path.of("safca-report.html")) : beside(file), force);
        page.requireFree();
        recording.warnings().forEach(warning -> SimulationOptions.tell(spec, warning));
        Advice advice = Advice.of(recording.pools(), recording.incidents(), sizing.p99, simulation.predictor(spec));
        // The JVM of a recording may be long gone.
        String target = file == null ? source : "TARGET";
        ReportPage.write(page, recording, advice, target);

        JsonObject json = advice.json(target);
        json.addProperty("file", page.path().toString());
        json.add("warnings", new Gson().toJsonTree(recording.warnings()));
        List<String> lines = new ArrayList<>(
                advice.pools().isEmpty()
                        ? List.of(file == null ? "No pool has had work yet." : "The recording has no pool.")
                        : TABLE.lines(advice.pools()));
        lines.add("Wrote " + page.path() + ".");
        return new Report(json, lines);
    }

    private Recording history() {
        Target target = PoolSource.target(spec, source);
        try (RemoteAgent agent = RemoteAgent.connect(target, login.read(), timeout)) {
            return AgentHistory.recording(target.toString(), agent);
        }
    }

    private Path beside(Path file) {
        Path path = output != null
                ? output
                : file.resolveSibling(file.getFileName().toString().replaceFirst("\\.jsonl?$", "") + ".html");
        try {
            if (Files.exists(path) && Files.isSameFile(path, file)) {
                throw new Failure(path + " is the recording itself: name another file with --output");
            }
        } catch (IOException e) {
            throw new Failure("cannot read " + path + ": " + Failure.reason(e), e);
        }
        return path;
    }
}
