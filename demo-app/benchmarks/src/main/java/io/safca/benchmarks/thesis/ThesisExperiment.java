package io.safca.benchmarks.thesis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.demo.compare.LoadRun;
import io.safca.demo.compare.ServerProcess;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.testkit.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs each variant in a fresh JVM with the agent, and keeps its log in a folder. */
record ThesisExperiment(MeasuredJvm jvm, ThesisSetup setup, List<Variant> variants, Path folder) {
    List<ThesisResult> run(PrintWriter out) throws IOException, InterruptedException {
        introduce(out);
        var results = new ArrayList<ThesisResult>();
        for (Variant variant : variants) {
            out.printf("%-13s", variant).flush();
            ProcessBuilder java = jvm.java(List.of(jvm.agentFlag(setup.agentOptions(variant))));
            try (var server = ServerProcess.start(java, Project.DEMO_JAR, setup.server(variant))) {
                LoadRun run = LoadRun.run(
                        server,
                        setup.server(variant),
                        setup.schedule(variant.trouble),
                        Protocol.UDP,
                        new Progress(out));
                Files.write(folder.resolve(variant + ".log"), run.log(), UTF_8);
                results.add(new ThesisResult(variant, setup, run.trace()));
            }
        }
        return results;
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
}
