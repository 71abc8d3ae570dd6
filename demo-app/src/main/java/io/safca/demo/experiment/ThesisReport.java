package io.safca.demo.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.safca.demo.load.Phase.Kind;
import io.safca.demo.load.Statistics;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** The experiment's figures as tables and as CSV. */
final class ThesisReport {
    private ThesisReport() {}

    static Table bursts(List<ThesisResult> results) {
        var table = new Table(
                "Bursts", "response", "lost", "worst interval", "calm response", "calm threads/interval", "send lag");
        for (ThesisResult result : results) {
            Statistics burst = result.trace().during(Kind.BURST);
            table.row(
                    result.variant().label,
                    Table.millis(result.meanMillis(burst)),
                    Table.percent(burst.lostPercent()),
                    Table.percent(result.worstIntervalLostPercent()),
                    Table.millis(result.meanMillis(result.trace().during(Kind.CALM))),
                    Table.count(Math.round(result.newThreadsPerInterval(Kind.CALM))),
                    Table.millis(result.sendLagMillis()));
        }
        return table;
    }

    static Table deadlocks(List<ThesisResult> results) {
        var table = new Table("Deadlock", "recovers after", "served", "dropped", "unanswered", "send lag");
        for (ThesisResult result : results) {
            Statistics after = result.trace().during(Kind.DEADLOCK);
            OptionalDouble recovery = result.recoveryIntervals();
            table.row(
                    result.variant().label,
                    recovery.isPresent()
                            ? String.format(Locale.ROOT, "%.2f intervals", recovery.getAsDouble())
                            : "never",
                    Table.count(after.served()),
                    Table.count(after.dropped()),
                    Table.count(after.unanswered()),
                    Table.millis(result.sendLagMillis()));
        }
        return table;
    }

    static void printLegend(ThesisSetup setup, PrintWriter out) {
        if (setup.speed() > 1) {
            out.println("Times are on the thesis's clock: what was measured, multiplied by " + setup.speed() + ".");
        }
        out.println(
                "Responses are means. Lost is dropped or unanswered. Send lag is how late the generator sent (p99).");
        out.flush();
    }

    static void warnOfLag(List<ThesisResult> results, PrintWriter out) {
        List<String> behind = results.stream()
                .filter(ThesisResult::fellBehind)
                .map(result -> result.variant().toString())
                .toList();
        if (!behind.isEmpty()) {
            out.println("This machine did not keep up with " + String.join(", ", behind)
                    + ". Stop other work, or lower --speed.");
            out.flush();
        }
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
                    Statistics statistics = interval.statistics();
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
