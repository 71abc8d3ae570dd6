package io.safca.demo.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.demo.experiment.Variant.Trouble;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs each variant in a fresh JVM with the agent, and writes the results to a folder. */
public record ThesisExperiment(Jars jars, ThesisSetup setup, List<Variant> variants, Path folder) {
    public void run(PrintWriter out) throws IOException, InterruptedException {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new IOException("cannot create the folder " + folder + " (" + e + ")", e);
        }
        introduce(out);
        var results = new ArrayList<ThesisResult>();
        for (Variant variant : variants) {
            out.printf("%-13s", variant).flush();
            Trial trial = Trial.run(
                    jars.demo(),
                    List.of(jars.javaagent(setup.agentOptions(variant))),
                    setup.server(variant),
                    setup.schedule(variant.trouble),
                    Protocol.UDP,
                    new Progress(out));
            Files.write(folder.resolve(variant + ".log"), trial.log(), UTF_8);
            results.add(new ThesisResult(variant, setup, trial.trace()));
        }
        report(results, out);
    }

    private void introduce(PrintWriter out) {
        Duration load = variants.stream()
                .map(variant -> setup.schedule(variant.trouble).length())
                .reduce(Duration.ZERO, Duration::plus);
        out.printf(
                Locale.ROOT,
                "The thesis's experiment at %s: an interval of %d ms, %d ms a request.%nIt takes about %d min.%n",
                setup.speed() == 1 ? "full scale" : setup.speed() + " times its speed",
                setup.interval().toMillis(),
                setup.serviceTime().toMillis(),
                load.toMinutes() + 1);
        out.println(Progress.LEGEND);
        out.println();
    }

    private void report(List<ThesisResult> results, PrintWriter out) throws IOException {
        List<ThesisResult> bursts = meeting(Trouble.BURST, results);
        List<ThesisResult> deadlocks = meeting(Trouble.DEADLOCK, results);
        var summary = new StringWriter();
        var writer = new PrintWriter(summary);
        if (!bursts.isEmpty()) {
            ThesisReport.bursts(bursts).print(writer);
            writer.println();
        }
        if (!deadlocks.isEmpty()) {
            ThesisReport.deadlocks(deadlocks).print(writer);
            writer.println();
        }
        ThesisReport.printLegend(setup, writer);
        ThesisReport.warnOfLag(results, writer);
        out.println();
        out.append(summary.toString()).flush();
        Files.writeString(folder.resolve("summary.txt"), summary.toString(), UTF_8);
        ThesisReport.writeCsv(results, folder.resolve("intervals.csv"));

        // Plots come last: they need fonts, which a minimal system may lack.
        if (!bursts.isEmpty()) {
            ThesisPlots.bursts(bursts, folder);
        }
        if (!deadlocks.isEmpty()) {
            ThesisPlots.deadlocks(deadlocks, folder);
        }
        out.println("The figures, the plots and the agent's logs are in " + folder);
    }

    private static List<ThesisResult> meeting(Trouble trouble, List<ThesisResult> results) {
        return results.stream()
                .filter(result -> result.variant().trouble == trouble)
                .toList();
    }
}
