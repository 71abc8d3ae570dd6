package io.safca.benchmarks.thesis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import io.safca.demo.load.LoadPhase.PhaseKind;
import io.safca.demo.load.RequestSummary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** The experiment's figures as tables and as CSV. */
final class ThesisReport {
    private ThesisReport() {}

    static String summary(ThesisSetup setup, List<ThesisResult> results) {
        var text = new StringJoiner("\n");
        List<ThesisResult> bursts = ThesisResult.meeting(Variant.Trouble.BURST, results);
        if (!bursts.isEmpty()) {
            text.add(bursts(bursts).markdown());
        }
        List<ThesisResult> deadlocks = ThesisResult.meeting(Variant.Trouble.DEADLOCK, results);
        if (!deadlocks.isEmpty()) {
            text.add(deadlocks(deadlocks).markdown());
        }
        if (setup.speed() > 1) {
            text.add("Times are on the thesis's clock: what was measured, multiplied by " + setup.speed() + ".");
        }
        text.add("Responses are means. Lost is dropped or unanswered. Send lag is how late the generator sent (p99).");
        List<String> behind = results.stream()
                .filter(ThesisResult::fellBehind)
                .map(result -> result.variant().toString())
                .toList();
        if (!behind.isEmpty()) {
            text.add("This machine did not keep up with " + String.join(", ", behind)
                    + ". Stop other work, or lower --speed.");
        }
        return text + "\n";
    }

    private static ResultTable bursts(List<ThesisResult> results) {
        var table = new ResultTable(
                "Bursts", "response", "lost", "worst interval", "calm response", "calm threads/interval", "send lag");
        for (ThesisResult result : results) {
            RequestSummary burst = result.trace().during(PhaseKind.BURST);
            table.row(
                    result.variant().label,
                    Cells.millis(result.meanMillis(burst)),
                    Cells.percent(burst.lostPercent()),
                    Cells.percent(result.worstIntervalLostPercent()),
                    Cells.millis(result.meanMillis(result.trace().during(PhaseKind.CALM))),
                    Cells.count(Math.round(result.newThreadsPerInterval(PhaseKind.CALM))),
                    Cells.millis(result.sendLagMillis()));
        }
        return table;
    }

    private static ResultTable deadlocks(List<ThesisResult> results) {
        var table = new ResultTable("Deadlock", "recovers after", "served", "dropped", "unanswered", "send lag");
        for (ThesisResult result : results) {
            RequestSummary after = result.trace().during(PhaseKind.DEADLOCK);
            OptionalDouble recovery = result.recoveryIntervals();
            table.row(
                    result.variant().label,
                    recovery.isPresent()
                            ? String.format(Locale.ROOT, "%.2f intervals", recovery.getAsDouble())
                            : "never",
                    Cells.count(after.served()),
                    Cells.count(after.dropped()),
                    Cells.count(after.unanswered()),
                    Cells.millis(result.sendLagMillis()));
        }
        return table;
    }

    static void writeCsv(List<ThesisResult> results, Path file) throws IOException {
        try (CSVPrinter csv = CSVFormat.DEFAULT.print(file, UTF_8)) {
            csv.printRecord(
                    "variant",
                    "interval",
                    "phase",
                    "sent",
                    "served",
                    "dropped",
                    "unanswered",
                    "new_threads",
                    "mean_ms");
            for (ThesisResult result : results) {
                for (ThesisResult.Interval interval : result.intervals()) {
                    RequestSummary statistics = interval.statistics();
                    csv.printRecord(
                            result.variant(),
                            interval.number(),
                            interval.phase(),
                            statistics.sent(),
                            statistics.served(),
                            statistics.dropped(),
                            statistics.unanswered(),
                            statistics.newThreads(),
                            statistics.served() == 0 ? "" : Math.round(result.meanMillis(statistics)));
                }
            }
        }
    }
}
