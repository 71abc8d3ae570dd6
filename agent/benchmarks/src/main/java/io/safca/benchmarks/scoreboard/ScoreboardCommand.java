package io.safca.benchmarks.scoreboard;

import com.google.gson.Gson;
import io.safca.benchmarks.jvm.Launch;
import io.safca.benchmarks.jvm.Launcher;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.load.LoadScale;
import io.safca.benchmarks.load.Row;
import io.safca.benchmarks.text.Table;
import io.safca.benchmarks.trial.Contender;
import io.safca.benchmarks.trial.Result;
import io.safca.benchmarks.trial.Trial;
import io.safca.benchmarks.trial.TrialRun;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs every chosen trial, each in a fresh JVM. */
@Command(name = "scoreboard", description = "Runs each contender on each row, then reports on the results folder.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ScoreboardCommand implements Callable<Integer> {
    @Option(names = "--rows", split = ",", paramLabel = "ROW", description = "Of ${COMPLETION-CANDIDATES}.")
    List<Row> rows = List.of(Row.values());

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
    Launcher launcher;

    @Override
    public Integer call() throws IOException, InterruptedException {
        long start = System.nanoTime();
        LoadScale shape = new LoadScale(size, runTime.toMillis(), peak, length);
        ResultFile results = new ResultFile(launcher.folder());
        Set<Trial> done = results.read().keySet();
        List<Trial> trials = trials(shape, launcher.platform()).stream()
                .filter(trial -> !(resume && done.contains(trial)))
                .toList();

        int failures = 0;
        for (int i = 0; i < trials.size(); i++) {
            if (stopAfter != null && System.nanoTime() - start > stopAfter.toNanos()) {
                System.err.println("Stopped with " + (trials.size() - i) + " runs left; --resume goes on from here.");
                break;
            }
            Trial trial = trials.get(i);
            System.err.printf(
                    "[%3d/%d] %-11s %-15s seed %d  ", i + 1, trials.size(), trial.row(), trial.label(), trial.seed());
            try {
                Result result = launcher.ask(launch(trial), Result.class);
                results.append(result);
                System.err.println(summary(result));
            } catch (IOException e) {
                failures++;
                System.err.println("failed: " + e.getMessage());
            }
        }
        ScoreTable.of(results.read().values()).stream()
                .filter(board -> board.shape().equals(shape))
                .forEach(board -> System.out.print(new ScoreboardReport(board).summary()));
        return failures == 0 ? 0 : 1;
    }

    /** Seed by seed, so that a drift in the machine's speed touches all contenders alike. */
    private List<Trial> trials(LoadScale shape, Platform platform) {
        List<Contender> able = contenders.stream()
                .filter(contender -> contender.runsOn(platform))
                .toList();
        System.err.println(shape + "; " + platform);
        if (able.size() < contenders.size()) {
            System.err.println("Virtual threads are left out: they need JDK 21 or newer. Choose one with --java.");
        }
        List<Trial> trials = new ArrayList<>();
        for (long seed : seeds) {
            for (Row row : rows) {
                for (Contender contender : able) {
                    String options = contender == Contender.AGENT && agentOptions != null ? agentOptions : "";
                    trials.add(new Trial(shape, row, contender, options, seed));
                }
            }
        }
        trials.forEach(trial -> trial.requireFeasible(platform.cores()));
        return trials;
    }

    private Launch launch(Trial trial) {
        List<String> flags = new ArrayList<>(List.of("-Xms512m"));
        if (trial.contender() == Contender.AGENT) {
            flags.add(launcher.agentFlag(trial.agentOptions()));
        }
        Duration timeout = trial.longest().plusMinutes(1);
        return new Launch(trial.slug(), flags, TrialRun.class, List.of(new Gson().toJson(trial)), timeout);
    }

    private static String summary(Result result) {
        Entry entry = new Entry(List.of(result));
        String line = String.format(
                "%6s in time, p99 %s, %s threads created",
                Table.percent(entry.score(), 1),
                ScoreboardReport.millis(entry.p99Millis()),
                Table.number(entry.threadsCreated(), 0));
        if (result.loans() != null) {
            return line + ", loans back: " + ScoreboardReport.millis(entry.loanReturnMillis());
        }
        return result.trial().row() == Row.HANG
                ? line + ", served again: " + ScoreboardReport.millis(entry.recoveryMillis())
                : line;
    }
}
