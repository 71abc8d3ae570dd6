package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.load.Row;
import io.safca.benchmarks.text.Table;
import io.safca.benchmarks.trial.Contender;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** A board as Markdown. */
record ScoreboardReport(ScoreTable board) {
    /** The scores, and how the agent stands against its targets. */
    String summary() {
        String platforms = board.results().stream()
                .map(result -> result.platform().toString())
                .distinct()
                .collect(Collectors.joining("; "));
        StringBuilder text = new StringBuilder("\n## " + board.shape() + "\n\n");
        text.append("Share of offered tasks finished within ")
                .append(millis(board.shape().deadlineNanos() / 1e6))
                .append(", mean over the seeds (" + platforms + ").\n\n")
                .append(scores());
        if (!board.labels().contains(Contender.VIRTUAL.toString())) {
            text.append("\nVirtual threads were not measured; they need JDK 21 or newer.\n");
        }
        List<TargetCheck> standings = board.rows().stream()
                .flatMap(row -> board.entries(row).stream())
                .filter(entry -> entry.trial().contender() == Contender.AGENT)
                .map(entry -> new TargetCheck(board, entry))
                .toList();
        if (!standings.isEmpty()) {
            text.append("\nThe agent against its targets. The two times are the worst seed's.\n\n")
                    .append(targets(standings));
        }
        return text.toString();
    }

    /** Every contender's figures on every row. */
    String details() {
        Table table = new Table("Row", "Contender", "Seeds", "Score", "Lowest", "Highest", "p99", "Threads created");
        for (Row row : board.rows()) {
            for (Entry entry : board.entries(row)) {
                table.add(
                        row.toString(),
                        entry.trial().label(),
                        String.valueOf(entry.runs().size()),
                        Table.percent(entry.score(), 1),
                        Table.percent(StatUtils.min(entry.scores()), 1),
                        Table.percent(StatUtils.max(entry.scores()), 1),
                        millis(entry.p99Millis()),
                        Table.number(entry.threadsCreated(), 0));
            }
        }
        return "\np99 is the median seed's. It leaves out rejected tasks, and counts unfinished ones with their age at the"
                + " end of the run.\n\n" + table;
    }

    static String millis(double millis) {
        return Double.isInfinite(millis) ? "never" : Table.number(millis, millis < 100 ? 1 : 0) + " ms";
    }

    private Table scores() {
        Table table = new Table(
                Stream.concat(Stream.of("Row"), board.labels().stream()).toList());
        for (Row row : board.rows()) {
            Stream<String> scores = board.labels().stream()
                    .map(label -> board.entry(row, label)
                            .map(entry -> Table.percent(entry.score(), 1))
                            .orElse(Table.NONE));
            table.add(Stream.concat(Stream.of(row.toString()), scores).toList());
        }
        return table;
    }

    private static Table targets(List<TargetCheck> standings) {
        Table table = new Table(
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
        for (TargetCheck standing : standings) {
            Entry agent = standing.agent();
            Row row = standing.row();
            table.add(
                    row.toString(),
                    agent.trial().label(),
                    standing.best().map(best -> best.trial().label()).orElse(Table.NONE),
                    standing.scoreRatio()
                            .filter(Double::isFinite)
                            .map(ratio -> Table.percent(ratio, 1))
                            .orElse(Table.NONE),
                    standing.p99Ratio()
                            .map(ratio -> Table.number(ratio, 2) + "x")
                            .orElse(Table.NONE),
                    standing.threadsRatio()
                            .map(ratio -> Table.number(ratio, 3) + "x")
                            .orElse(Table.NONE),
                    row.calmsDown() ? millis(agent.loanReturnMillis()) : Table.NONE,
                    row.calmsDown() ? Table.percent(agent.calmLoanShare(), 0) : Table.NONE,
                    row == Row.HANG ? millis(agent.recoveryMillis()) : Table.NONE,
                    missed(standing));
        }
        return table;
    }

    private static String missed(TargetCheck standing) {
        List<String> missed = standing.missedTargets();
        String text = missed.isEmpty() ? "none" : "**" + String.join(", ", missed) + "**";
        String lacking = standing.incomplete().stream().map(Contender::toString).collect(Collectors.joining(", "));
        return lacking.isEmpty() ? text : text + " (runs lacking: " + lacking + ")";
    }
}
