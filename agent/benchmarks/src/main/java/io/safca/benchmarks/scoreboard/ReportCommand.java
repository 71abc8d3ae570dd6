package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.jvm.ResultsFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Turns a results folder into tables and plots. */
@Command(
        name = "report",
        description = "Prints the scoreboard's tables from the results folder, and draws its plots there.")
@SuppressWarnings("NullAway.Init") // picocli sets the field.
public final class ReportCommand implements Callable<Integer> {
    @Mixin
    ResultsFolder folder;

    @Override
    public Integer call() throws IOException {
        List<ScoreTable> boards =
                ScoreTable.of(new ResultFile(folder.path()).read().values());
        if (boards.isEmpty()) {
            throw new IllegalArgumentException("there are no results in " + folder.path() + "; run scoreboard first");
        }
        Path plots = Files.createDirectories(folder.path().resolve("plots"));
        for (ScoreTable board : boards) {
            ScoreboardReport report = new ScoreboardReport(board);
            System.out.print(report.summary() + report.details());
            new Plots(board).draw(plots);
        }
        System.err.println("\nThe plots are in " + plots);
        return 0;
    }
}
