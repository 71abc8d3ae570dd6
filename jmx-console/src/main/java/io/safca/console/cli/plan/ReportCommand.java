package io.safca.console.cli.plan;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.LoginOptions;
import io.safca.console.cli.ReportingCommand;
import io.safca.console.connection.Target;
import io.safca.console.predict.Predictor;
import io.safca.console.record.AgentHistory;
import io.safca.console.record.OutputFile;
import io.safca.console.record.PoolHistory;
import io.safca.console.record.Recommendation;
import io.safca.console.record.Recording;
import io.safca.console.record.RecordingReader;
import io.safca.console.record.ReportPage;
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
        description =
                "Turn an agent's history, or a recording, into one HTML page, with plots and a size for each pool.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca report 4242", "  safca report monday.jsonl --p99 500ms --output sizes.html"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ReportCommand extends ReportingCommand {
    private static final Table<Recommendation> TABLE = new Table<>(List.of(
            Column.left("POOL", row -> row.pool().name()), Column.left("RECOMMENDATION", Recommendation::headline)));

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

    @Option(
            names = "--p99",
            paramLabel = "TIME",
            converter = PredictConverters.Time.class,
            description = "The response time to size for. Default: a fifth above each pool's p99 when no task waits.")
    @Nullable
    Double p99;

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
        Predictor predictor = simulation.predictor(spec);
        List<Recommendation> recommendations = new ArrayList<>();
        for (PoolHistory pool : recording.pools()) {
            predictor
                    .progress()
                    .begin("Pool", recommendations.size() + 1, recording.pools().size());
            recommendations.add(Recommendation.of(pool, p99, predictor));
        }
        ReportPage.write(page, recording, recommendations);

        JsonObject json = new JsonObject();
        json.addProperty("file", page.path().toString());
        json.add("warnings", array(recording.warnings()));
        JsonArray pools = new JsonArray();
        recommendations.forEach(recommendation -> pools.add(json(recommendation)));
        json.add("pools", pools);
        List<String> lines = new ArrayList<>(
                recommendations.isEmpty()
                        ? List.of(file == null ? "No pool has had work yet." : "The recording has no pool.")
                        : TABLE.lines(recommendations));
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

    private static JsonObject json(Recommendation recommendation) {
        JsonObject json = new JsonObject();
        json.addProperty("name", recommendation.pool().name());
        json.addProperty("size", recommendation.pool().last().size());
        json.addProperty("peakArrivalRate", recommendation.pool().peakRate());
        json.addProperty("recommendedSize", recommendation.threads());
        json.addProperty("recommendation", recommendation.headline());
        json.add("reasons", array(recommendation.reasons()));
        return json;
    }

    private static JsonArray array(List<String> texts) {
        JsonArray array = new JsonArray();
        texts.forEach(array::add);
        return array;
    }
}
