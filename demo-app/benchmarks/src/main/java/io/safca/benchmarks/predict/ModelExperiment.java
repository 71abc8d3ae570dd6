package io.safca.benchmarks.predict;

import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.demo.compare.LoadRun;
import io.safca.demo.compare.ServerProcess;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.demo.load.RequestSummary;
import io.safca.demo.server.ServerSettings;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.JavaCommand;
import io.safca.testkit.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * Sets what {@code safca predict} says of the server beside what the server does. The models are calibrated as a user's would
 * be, from a recording. A task runs about 1% longer than it is set to, which near full load adds several percent to the mean.
 */
record ModelExperiment(MeasuredJvm jvm, Path consoleJar, ServerSettings server, Duration length, Path folder) {
    private static final Duration WARM_UP = Duration.ofSeconds(5);

    ResultTable run(List<Integer> rates, List<Long> seeds, PrintWriter out) throws IOException, InterruptedException {
        rates.forEach(rate -> schedule(rate, 0)); // Refuses a bad load before any has run.
        out.printf(
                "Server: %d threads, a queue of %d, log-normal run times of %d ms with a deviation of %d ms.%n%s%n",
                server.threads(),
                server.queue(),
                server.serviceTime().toMillis(),
                server.serviceDeviation().toMillis(),
                Progress.LEGEND);
        var table = new ResultTable("Load", "Figures", "Mean response", "Error", "p99 response", "Rejected", "Error");
        for (int rate : rates) {
            for (long seed : seeds) {
                String load = Cells.count(rate) + "/s, seed " + seed;
                out.print(load);
                Path recording = folder.resolve("rate" + rate + "-seed" + seed + ".jsonl");
                RequestSummary measured = measure(schedule(rate, seed), recording, out);
                table.row(
                        load,
                        "measured",
                        millis(measured.meanMillis()),
                        "",
                        Cells.millis(measured.p99Millis()),
                        Cells.percent(measured.lostPercent()),
                        "");
                for (String model : List.of("base", "refined")) {
                    row(
                            table,
                            model,
                            Forecast.of(ChildProcess.run(console(
                                    "predict",
                                    recording.toString(),
                                    "orders",
                                    "--arrival-rate=" + rate,
                                    "--model=" + model,
                                    "--json"))),
                            measured);
                }
            }
        }
        return table;
    }

    private ArrivalSchedule schedule(int rate, long seed) {
        return ArrivalSchedule.poisson(
                List.of(
                        new LoadPhase(LoadPhase.PhaseKind.WARMUP, WARM_UP, rate),
                        new LoadPhase(LoadPhase.PhaseKind.CALM, length, rate)),
                seed + rate);
    }

    private RequestSummary measure(ArrivalSchedule schedule, Path recording, PrintWriter out)
            throws IOException, InterruptedException {
        try (var process =
                ServerProcess.start(jvm.java(List.of(jvm.agentFlag("mode=observe"))), Project.DEMO_JAR, server)) {
            var unused = process.ports();
            try (var recorder = ChildProcess.start(
                    console("record", process.child().pid(), "--force", "-o", recording.toString()))) {
                LoadRun run = LoadRun.run(process, server, schedule, Protocol.UDP, new Progress(out));
                recorder.terminate();
                return run.trace().inPhase(1);
            }
        }
    }

    private ProcessBuilder console(String... arguments) {
        return JavaCommand.append(jvm.java(List.of("-jar", consoleJar.toString())), arguments);
    }

    private static void row(ResultTable table, String model, Forecast forecast, RequestSummary measured) {
        table.row(
                "",
                model,
                millis(forecast.meanMillis()),
                String.format(Locale.ROOT, "%+.1f%%", 100 * (forecast.meanMillis() / measured.meanMillis() - 1)),
                Cells.millis(forecast.p99Millis()),
                Cells.percent(forecast.rejectedPercent()),
                String.format(Locale.ROOT, "%+.1f points", forecast.rejectedPercent() - measured.lostPercent()));
    }

    private static String millis(double value) {
        return Cells.number(value, 1, " ms");
    }
}
