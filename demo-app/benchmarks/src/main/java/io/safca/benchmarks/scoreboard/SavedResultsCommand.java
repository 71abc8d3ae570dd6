package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

/** Turns a results folder into tables and plots. It publishes nothing, since the folder may mix several runs. */
@Command(
        name = "report",
        description = "Prints the scoreboard's tables from the results folder, and draws its plots there.")
public final class SavedResultsCommand extends BenchmarkCommand {
    public SavedResultsCommand() {
        super(ResultsPage.named("scoreboard"));
    }

    @Override
    protected String name() {
        return "scoreboard";
    }

    @Override
    public Integer call() throws IOException {
        List<ScoreTable> boards = ScoreTable.of(new ResultFile(folder()).read().values());
        if (boards.isEmpty()) {
            throw new IllegalArgumentException("there are no results in " + folder() + "; run scoreboard first");
        }
        for (ScoreTable board : boards) {
            ScoreboardReport report = new ScoreboardReport(board);
            print(report.heading() + report.summary() + report.details());
            new ScoreboardPlots(board).draw(folder());
        }
        progress().println("\nThe plots are in " + folder().resolve("plots"));
        return 0;
    }
}
