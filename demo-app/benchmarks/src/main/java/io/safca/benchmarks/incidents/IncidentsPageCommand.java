package io.safca.benchmarks.incidents;

import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** It may publish any set of runs, since the CSV file names the conditions and the seeds of each figure. */
@Command(name = "incidents-page", description = "Rewrites the page of incidents from all runs in the results folder.")
public final class IncidentsPageCommand extends BenchmarkCommand {
    private static final ResultsPage PAGE = ResultsPage.named("incidents");

    /** Like any option, it keeps {@code report} from rewriting the page. */
    @Option(names = "--print", description = "Print the tables, and write the CSV file to the results folder.")
    boolean printOnly;

    public IncidentsPageCommand() {
        super(PAGE);
    }

    @Override
    protected String name() {
        return "incidents";
    }

    @Override
    public Integer call() throws IOException {
        List<PooledRuns> runs = PooledRuns.of(new SavedRuns(folder()).read());
        if (runs.isEmpty()) {
            throw new IllegalArgumentException("there are no runs in " + folder() + "; run incidents first");
        }
        report("incidents", IncidentsReport.markdown(runs), List.of());
        Path beside = printOnly ? folder() : PAGE.file().resolveSibling("");
        IncidentsCsv.write(runs, beside.resolve("incidents.csv"));
        return 0;
    }
}
