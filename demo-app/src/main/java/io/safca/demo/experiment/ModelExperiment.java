package io.safca.demo.experiment;

import io.safca.demo.load.Phase;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.demo.load.Schedule;
import io.safca.demo.load.Statistics;
import io.safca.demo.server.ServerSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * Sets what {@code safca predict} says of the server beside what the server does. The models are calibrated as a user's would
 * be, from a recording. A task runs about 1% longer than it is set to, which near full load adds several percent to the mean.
 */
public record ModelExperiment(
        Jars jars, Path consoleJar, ServerSettings server, List<Integer> rates, Duration length, long seed) {
    private static final Duration WARM_UP = Duration.ofSeconds(5);

    public void run(PrintWriter out) throws IOException, InterruptedException {
        List<Schedule> schedules = rates.stream()
                .map(rate -> Schedule.poisson(
                        List.of(new Phase(Phase.Kind.WARMUP, WARM_UP, rate), new Phase(Phase.Kind.CALM, length, rate)),
                        seed + rate))
                .toList();
        out.printf(
                "Server: %d threads, a queue of %d, log-normal run times of %d ms with a deviation of %d ms.%n%s%n",
                server.threads(),
                server.queue(),
                server.serviceTime().toMillis(),
                server.serviceDeviation().toMillis(),
                Progress.LEGEND);
        Path recording = Files.createTempFile("safca-model-", ".jsonl");
        recording.toFile().deleteOnExit();
        var table = new Table("Load", "figures", "mean response", "error", "p99 response", "rejected", "error");
        for (int i = 0; i < rates.size(); i++) {
            String load = Table.count(rates.get(i)) + "/s";
            out.print(load);
            Statistics measured = measure(schedules.get(i), recording, out);
            Forecast base = Forecast.ask(consoleJar, recording, rates.get(i), "base");
            Forecast refined = Forecast.ask(consoleJar, recording, rates.get(i), "refined");
            table.row(
                    load,
                    "measured",
                    millis(measured.meanMillis()),
                    "",
                    Table.millis(measured.p99Millis()),
                    Table.percent(measured.lostPercent()),
                    "");
            row(table, "base", base, measured);
            row(table, "refined", refined, measured);
        }
        out.println();
        table.print(out);
    }

    private Statistics measure(Schedule schedule, Path recording, PrintWriter out)
            throws IOException, InterruptedException {
        try (var process = ServerProcess.start(jars.demo(), List.of(jars.javaagent("mode=observe")), server)) {
            var unused = process.address(Protocol.UDP);
            Process recorder = Jars.command(
                            consoleJar, "record", Long.toString(process.pid()), "--force", "-o", recording.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try {
                return Trial.run(process, server, schedule, Protocol.UDP, new Progress(out))
                        .trace()
                        .inPhase(1);
            } finally {
                recorder.destroy();
                recorder.waitFor();
            }
        }
    }

    private static void row(Table table, String model, Forecast forecast, Statistics measured) {
        table.row(
                "",
                model,
                millis(forecast.meanMillis()),
                String.format(Locale.ROOT, "%+.1f%%", 100 * (forecast.meanMillis() / measured.meanMillis() - 1)),
                Table.millis(forecast.p99Millis()),
                Table.percent(forecast.rejectedPercent()),
                String.format(Locale.ROOT, "%+.1f points", forecast.rejectedPercent() - measured.lostPercent()));
    }

    private static String millis(double value) {
        return String.format(Locale.ROOT, "%.1f ms", value);
    }
}
