package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.scoreboard.trial.Contender;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Max;
import org.apache.commons.statistics.descriptive.Min;

/** A board as Markdown. */
record ScoreboardReport(ScoreTable board) {
    /** The scale, and where the results were measured. */
    String heading() {
        String platforms = board.results().stream()
                .map(result -> result.platform().toString())
                .distinct()
                .collect(Collectors.joining("; "));
        return "## " + board.scale() + ", on " + platforms + "\n\n";
    }

    /** The scores, and how the agent stands against its targets. */
    String summary() {
        StringBuilder text = new StringBuilder("A score is the share of offered tasks that finished within ")
                .append(millis(board.scale().deadlineNanos() / 1e6))
                .append(", as a mean over the seeds (" + board.scale() + ").\n\n")
                .append(scores().markdown());
        if (!board.labels().contains(Contender.VIRTUAL.toString())) {
            text.append("\nVirtual threads were not measured; they need JDK 21 or newer.\n");
        }
        List<TargetCheck> checks = board.rows().stream()
                .flatMap(row -> board.entries(row).stream())
                .filter(entry -> entry.trial().contender() == Contender.AGENT)
                .map(entry -> new TargetCheck(board, entry))
                .toList();
        if (!checks.isEmpty()) {
            text.append("\nThis is how the agent stands against its targets. The two times are the worst seed's.\n\n")
                    .append(targets(checks).markdown());
        }
        return text.toString();
    }

    /** Every contender's figures on every row. */
    String details() {
        ResultTable table =
                new ResultTable("Row", "Contender", "Seeds", "Score", "Lowest", "Highest", "p99", "Threads created");
        for (ScoreboardRow row : board.rows()) {
            for (ContenderRuns entry : board.entries(row)) {
                table.row(
                        row.toString(),
                        entry.trial().label(),
                        String.valueOf(entry.runs().size()),
                        Cells.share(entry.score(), 1),
                        Cells.share(Min.of(entry.scores()).getAsDouble(), 1),
                        Cells.share(Max.of(entry.scores()).getAsDouble(), 1),
                        millis(entry.p99Millis()),
                        Cells.number(entry.threadsCreated(), 0));
            }
        }
        return "\np99 is the median seed's. It leaves out rejected tasks, and counts unfinished ones with their age at the"
                + " end of the run.\n\n" + table.markdown();
    }

    static String millis(double millis) {
        return Double.isInfinite(millis) ? "never" : Cells.number(millis, millis < 100 ? 1 : 0) + " ms";
    }

    private ResultTable scores() {
        ResultTable table = new ResultTable(
                Stream.concat(Stream.of("Row"), board.labels().stream()).toList());
        for (ScoreboardRow row : board.rows()) {
            Stream<String> scores = board.labels().stream()
                    .map(label -> board.entry(row, label)
                            .map(entry -> Cells.share(entry.score(), 1))
                            .orElse(Cells.NONE));
            table.row(Stream.concat(Stream.of(row.toString()), scores).toList());
        }
        return table;
    }

    private static ResultTable targets(List<TargetCheck> checks) {
        ResultTable table = new ResultTable(
                "Row",
                "Contender",
                "Best other",
                "Score / best",
                "p99 / cached",
                "Threads / thread-per-task",
                "Loans back after",
                "Calm time with a loan",
                "Served again after",
                "Targets missed");
        for (TargetCheck check : checks) {
            ContenderRuns agent = check.agent();
            ScoreboardRow row = check.row();
            table.row(
                    row.toString(),
                    agent.trial().label(),
                    check.best().map(best -> best.trial().label()).orElse(Cells.NONE),
                    check.scoreRatio()
                            .filter(Double::isFinite)
                            .map(ratio -> Cells.share(ratio, 1))
                            .orElse(Cells.NONE),
                    check.p99Ratio().map(ratio -> Cells.number(ratio, 2) + "x").orElse(Cells.NONE),
                    check.threadsRatio()
                            .map(ratio -> Cells.number(ratio, 3) + "x")
                            .orElse(Cells.NONE),
                    row.calmsDown() ? millis(agent.loanReturnMillis()) : Cells.NONE,
                    row.calmsDown() ? Cells.share(agent.calmLoanShare(), 0) : Cells.NONE,
                    row == ScoreboardRow.HANG ? millis(agent.recoveryMillis()) : Cells.NONE,
                    missed(check));
        }
        return table;
    }

    private static String missed(TargetCheck check) {
        List<String> missed = check.missedTargets();
        String text = missed.isEmpty() ? "none" : "**" + String.join(", ", missed) + "**";
        String lacking = check.incomplete().stream().map(Contender::toString).collect(Collectors.joining(", "));
        return lacking.isEmpty() ? text : text + " (runs lacking: " + lacking + ")";
    }
}
