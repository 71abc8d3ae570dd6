package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.load.LoadScale;
import io.safca.benchmarks.load.Row;
import io.safca.benchmarks.trial.Result;
import io.safca.benchmarks.trial.Trial;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All results of one shape, by row and contender. */
record ScoreTable(LoadScale shape, List<Result> results) {
    private static final Comparator<Result> ORDER = Comparator.comparing(
            Result::trial,
            Comparator.comparing(Trial::contender)
                    .thenComparing(Trial::agentOptions)
                    .thenComparingLong(Trial::seed));

    static List<ScoreTable> of(Collection<Result> results) {
        return results.stream()
                .map(result -> result.trial().shape())
                .distinct()
                .map(shape -> new ScoreTable(
                        shape,
                        results.stream()
                                .filter(result -> result.trial().shape().equals(shape))
                                .sorted(ORDER)
                                .toList()))
                .toList();
    }

    List<Row> rows() {
        return trials().map(Trial::row).distinct().sorted().toList();
    }

    List<String> labels() {
        return trials().map(Trial::label).distinct().toList();
    }

    Optional<Entry> entry(Row row, String label) {
        List<Result> runs = results.stream()
                .filter(result ->
                        result.trial().row() == row && result.trial().label().equals(label))
                .toList();
        return runs.isEmpty() ? Optional.empty() : Optional.of(new Entry(runs));
    }

    List<Entry> entries(Row row) {
        return labels().stream().flatMap(label -> entry(row, label).stream()).toList();
    }

    private Stream<Trial> trials() {
        return results.stream().map(Result::trial);
    }
}
