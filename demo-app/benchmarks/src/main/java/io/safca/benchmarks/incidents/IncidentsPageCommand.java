package io.safca.benchmarks.incidents;

import io.safca.benchmarks.incidents.trial.IncidentResult;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** It may publish any set of runs, since the tables name the conditions and the seeds of each figure. */
@Command(name = "incidents-page", description = "Rewrites the page of incidents from all runs in the results folder.")
public final class IncidentsPageCommand extends BenchmarkCommand {
    /** Like any option, it keeps {@code report} from rewriting the page. */
    @Option(names = "--print", description = "Only print the tables.")
    boolean printOnly;

    public IncidentsPageCommand() {
        super(ResultsPage.named("incidents"));
    }

    @Override
    protected String name() {
        return "incidents";
    }

    @Override
    public Integer call() throws IOException {
        List<IncidentResult> runs = new SavedRuns(folder()).read();
        if (runs.isEmpty()) {
            throw new IllegalArgumentException("there are no runs in " + folder() + "; run incidents first");
        }
        report("incidents", IncidentsReport.markdown(runs), List.of());
        return 0;
    }
}
