package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.benchmarks.scoreboard.trial.Aftermath;
import io.safca.benchmarks.scoreboard.trial.Contender;
import io.safca.benchmarks.scoreboard.trial.Trial;
import io.safca.benchmarks.scoreboard.trial.TrialResult;
import io.safca.benchmarks.scoreboard.trial.TrialRun;
import io.safca.benchmarks.scoreboard.workload.LoadScale;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import io.safca.benchmarks.scoreboard.workload.TaskPlan;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the row {@code overload}, each trial in a fresh JVM. */
@Command(name = "deadline", description = "Overloads a pool with an unbounded queue, without and with a deadline.")
public final class DeadlineCommand extends BenchmarkCommand {
    private static final int SIZE = 16;
    private static final long RUN_MILLIS = 20;

    /** The row lasts five beats, and a beat of such short tasks is a second times the scale's length. */
    private static final double BEATS = 5;

    @Option(names = "--peaks", split = ",", paramLabel = "PEAK", description = "Multiples of the capacity, 1 to 6.")
    List<Double> peaks = List.of(1.5, 5.0);

    @Option(names = "--seconds", description = "The overload's length. Calm load follows for a fifth of it.")
    int seconds = 25;

    @Option(names = "--seed", description = "Decides the arrivals and the run times.")
    long seed = 1;

    @Mixin
    MeasuredJvm jvm = new MeasuredJvm();

    public DeadlineCommand() {
        super(ResultsPage.named("scoreboard"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (seconds < 1 || seconds > 500) {
            throw new IllegalArgumentException("--seconds must be from 1 to 500, not " + seconds);
        }
        var table = new ResultTable(
                "Contender", "Load", "In time / capacity", "Full service after", "Not answered once", "Target");
        for (Trial trial : peaks.stream().flatMap(peak -> trials(peak).stream()).toList()) {
            progress().println("Running " + trial.label() + " with " + trial.scale() + " ...");
            table.row(cells(TrialRun.fork(trial, jvm, log(trial.slug()))));
        }
        report("deadline", jvm.platform(), table.markdown());
        return 0;
    }

    private List<Trial> trials(double peak) {
        var scale = new LoadScale(SIZE, RUN_MILLIS, peak, seconds / BEATS);
        String deadline = "deadline=" + scale.deadlineNanos() / 1_000_000 + "ms";
        return List.of(
                new Trial(scale, ScoreboardRow.OVERLOAD, Contender.FIXED, "", seed),
                new Trial(scale, ScoreboardRow.OVERLOAD, Contender.NETFLIX, "", seed),
                new Trial(scale, ScoreboardRow.OVERLOAD, Contender.AGENT, "", seed),
                new Trial(scale, ScoreboardRow.OVERLOAD, Contender.AGENT, deadline, seed));
    }

    private List<String> cells(TrialResult result) {
        Trial trial = result.trial();
        Aftermath after = Objects.requireNonNull(result.aftermath());
        double share = result.score().inTime() / (seconds * SIZE * 1000.0 / RUN_MILLIS);
        double followedMillis = TaskPlan.recoveryNanos(trial.scale()) / 1e6;
        // A miss near the end of the load is no sign that service was back after it.
        boolean back = after.lastMissMillis() < 0.9 * followedMillis;
        boolean met = share >= 0.95 && back && after.lastMissMillis() <= 2000 && after.notAnsweredOnce() == 0;
        return List.of(
                trial.label(),
                trial.scale().peak() + "x",
                Cells.share(share, 1),
                back ? Cells.millis(after.lastMissMillis()) : "not in " + Cells.millis(followedMillis),
                Cells.count(after.notAnsweredOnce()),
                trial.agentOptions().isEmpty() ? Cells.NONE : Cells.target("95%, 2 s, 0", met));
    }
}
