package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.benchmarks.scoreboard.trial.Contender;
import io.safca.benchmarks.scoreboard.trial.Trial;
import io.safca.benchmarks.scoreboard.trial.TrialResult;
import io.safca.benchmarks.scoreboard.trial.TrialRun;
import io.safca.benchmarks.scoreboard.workload.LoadScale;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import io.safca.demo.figures.Cells;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs every chosen trial, each in a fresh JVM. */
@Command(name = "scoreboard", description = "Runs each contender on each row, then reports on the results folder.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ScoreboardCommand extends BenchmarkCommand {
    @Option(names = "--rows", split = ",", paramLabel = "ROW", description = "Of ${COMPLETION-CANDIDATES}.")
    List<ScoreboardRow> rows = ScoreboardRow.SCORED;

    @Option(names = "--contenders", split = ",", paramLabel = "NAME", description = "Of ${COMPLETION-CANDIDATES}.")
    List<Contender> contenders = List.of(Contender.values());

    @Option(
            names = "--seeds",
            split = ",",
            paramLabel = "SEED",
            defaultValue = "1,2,3",
            description = "One run for each.")
    List<Long> seeds;

    @Option(
            names = "--size",
            defaultValue = "16",
            description = "The fixed pool's threads. On cpu it has one for each core.")
    int size;

    @Option(
            names = "--run-time",
            paramLabel = "TIME",
            defaultValue = "20ms",
            description = "A task's calm run time, 2ms to 2s.")
    Duration runTime;

    @Option(
            names = "--peak",
            description =
                    "Overload as a multiple of the fixed pool's capacity, 1 to 6. By default each row has its own.")
    @Nullable
    Double peak;

    @Option(names = "--length", defaultValue = "1", description = "A factor on the length of every phase.")
    double length;

    @Option(
            names = "--agent-options",
            paramLabel = "OPTIONS",
            description = "Such as policy=tcc. Reported as a contender of its own.")
    @Nullable
    String agentOptions;

    @Option(names = "--resume", description = "Skip the runs that the results folder already holds.")
    boolean resume;

    @Option(
            names = "--stop-after",
            paramLabel = "TIME",
            description = "Start no further run after this time, such as 2m.")
    @Nullable
    Duration stopAfter;

    @Mixin
    MeasuredJvm jvm = new MeasuredJvm();

    public ScoreboardCommand() {
        super(ResultsPage.named("scoreboard"), "--resume", "--stop-after");
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        long start = System.nanoTime();
        LoadScale scale = new LoadScale(size, runTime.toMillis(), peak, length);
        ResultFile results = new ResultFile(folder());
        Set<Trial> done = results.read().keySet();
        Platform platform = jvm.platform();
        List<Trial> chosen = trials(scale, platform);
        List<Trial> trials = chosen.stream()
                .filter(trial -> !(resume && done.contains(trial)))
                .toList();

        int failures = 0;
        int measured = 0;
        for (int i = 0; i < trials.size(); i++) {
            if (stopAfter != null && System.nanoTime() - start > stopAfter.toNanos()) {
                progress().println("Stopped with " + (trials.size() - i) + " runs left; --resume goes on from here.");
                break;
            }
            Trial trial = trials.get(i);
            progress()
                    .printf(
                            "[%3d/%d] %-11s %-15s seed %d  ",
                            i + 1, trials.size(), trial.row(), trial.label(), trial.seed());
            try {
                TrialResult result = TrialRun.fork(trial, jvm, log(trial.slug()));
                results.append(result);
                measured++;
                progress().println(summary(result));
            } catch (IOException e) {
                failures++;
                progress().println("failed: " + e.getMessage());
            }
        }
        Map<Trial, TrialResult> all = results.read();
        boolean whole = measured == trials.size() && isComplete(chosen, all, platform);
        if (whole) {
            ScoreTable board =
                    ScoreTable.of(chosen.stream().map(all::get).toList()).get(0);
            report(
                    "scoreboard",
                    platform,
                    new ScoreboardReport(board).summary(),
                    new ScoreboardPlots(board).draw(folder()));
        } else {
            ScoreTable.of(all.values()).stream()
                    .filter(board -> board.scale().equals(scale))
                    .map(ScoreboardReport::new)
                    .forEach(report -> print(report.heading() + report.summary()));
            leavePage("not every row and contender has a result from this platform");
        }
        return failures == 0 ? 0 : 1;
    }

    /** Whether these trials cover every row and contender, and each has a result from this platform. */
    static boolean isComplete(List<Trial> trials, Map<Trial, TrialResult> results, Platform platform) {
        long cells = trials.stream()
                .map(trial -> List.of(trial.row(), trial.contender()))
                .distinct()
                .count();
        return cells == (long) ScoreboardRow.SCORED.size() * Contender.values().length
                && trials.stream()
                        .map(results::get)
                        .allMatch(result -> result != null && result.platform().equals(platform));
    }

    /** Seed by seed, so that a drift in the machine's speed touches all contenders alike. */
    private List<Trial> trials(LoadScale scale, Platform platform) {
        List<Contender> able = contenders.stream()
                .filter(contender -> contender.runsOn(platform))
                .toList();
        progress().println(scale + "; " + platform);
        if (able.size() < contenders.size()) {
            progress().println("Virtual threads are left out: they need JDK 21 or newer. Choose one with --java.");
        }
        List<Trial> trials = new ArrayList<>();
        for (long seed : seeds) {
            for (ScoreboardRow row : rows) {
                for (Contender contender : able) {
                    String options = contender == Contender.AGENT && agentOptions != null ? agentOptions : "";
                    trials.add(new Trial(scale, row, contender, options, seed));
                }
            }
        }
        trials.forEach(trial -> trial.requireFeasible(platform.cores()));
        return trials;
    }

    private static String summary(TrialResult result) {
        ContenderRuns entry = new ContenderRuns(List.of(result));
        String line = String.format(
                "%6s in time, p99 %s, %s threads created",
                Cells.share(entry.score(), 1),
                ScoreboardReport.millis(entry.p99Millis()),
                Cells.number(entry.threadsCreated(), 0));
        if (result.loans() != null) {
            return line + ", loans back: " + ScoreboardReport.millis(entry.loanReturnMillis());
        }
        return result.trial().row() == ScoreboardRow.HANG
                ? line + ", served again: " + ScoreboardReport.millis(entry.recoveryMillis())
                : line;
    }
}
