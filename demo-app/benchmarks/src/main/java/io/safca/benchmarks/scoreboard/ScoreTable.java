package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.scoreboard.trial.Trial;
import io.safca.benchmarks.scoreboard.trial.TrialResult;
import io.safca.benchmarks.scoreboard.workload.LoadScale;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All results of one scale, by row and contender. */
record ScoreTable(LoadScale scale, List<TrialResult> results) {
    private static final Comparator<TrialResult> ORDER = Comparator.comparing(
            TrialResult::trial,
            Comparator.comparing(Trial::contender)
                    .thenComparing(Trial::agentOptions)
                    .thenComparingLong(Trial::seed));

    static List<ScoreTable> of(Collection<TrialResult> results) {
        return results.stream()
                .map(result -> result.trial().scale())
                .distinct()
                .map(scale -> new ScoreTable(
                        scale,
                        results.stream()
                                .filter(result -> result.trial().scale().equals(scale))
                                .sorted(ORDER)
                                .toList()))
                .toList();
    }

    List<ScoreboardRow> rows() {
        return trials().map(Trial::row).distinct().sorted().toList();
    }

    List<String> labels() {
        return trials().map(Trial::label).distinct().toList();
    }

    Optional<ContenderRuns> entry(ScoreboardRow row, String label) {
        List<TrialResult> runs = results.stream()
                .filter(result ->
                        result.trial().row() == row && result.trial().label().equals(label))
                .toList();
        return runs.isEmpty() ? Optional.empty() : Optional.of(new ContenderRuns(runs));
    }

    List<ContenderRuns> entries(ScoreboardRow row) {
        return labels().stream().flatMap(label -> entry(row, label).stream()).toList();
    }

    private Stream<Trial> trials() {
        return results.stream().map(TrialResult::trial);
    }
}
