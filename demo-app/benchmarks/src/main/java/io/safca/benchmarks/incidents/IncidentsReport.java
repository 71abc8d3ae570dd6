package io.safca.benchmarks.incidents;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.safca.benchmarks.incidents.trial.Conditions;
import io.safca.benchmarks.incidents.trial.IncidentRow;
import io.safca.benchmarks.incidents.trial.ServiceContender;
import io.safca.benchmarks.incidents.trial.Stage;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The chief figures of saved runs, as Markdown. Runs under other conditions get a section of their own. */
final class IncidentsReport {
    private IncidentsReport() {}

    static String markdown(List<PooledRuns> runs) {
        return runs.stream()
                .collect(groupingBy(each -> each.trial().conditions(), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(IncidentsReport::section)
                .collect(joining("\n"));
    }

    private static String section(List<PooledRuns> runs) {
        return String.join(
                "\n",
                introduction(runs),
                table("Healthy endpoints in time", runs, PooledRuns::healthyInTime),
                table(
                        "All in time, during/after",
                        runs,
                        each -> each.inTime(Stage.INCIDENT) + "/" + each.inTime(Stage.RECOVERY)),
                table("Callers/resident MB", runs, each -> each.callers() + "/" + each.resident()),
                verdicts(runs) + caveats(runs));
    }

    private static String verdicts(List<PooledRuns> runs) {
        List<PooledRuns> withAgent =
                runs.stream().filter(PooledRuns::hasVerdicts).toList();
        return withAgent.isEmpty()
                ? ""
                : table("Verdict at 5 s/changes", withAgent, each -> each.earlyVerdict() + "/" + each.verdictChanges())
                        + "\n";
    }

    private static String introduction(List<PooledRuns> runs) {
        Conditions conditions = runs.get(0).trial().conditions();
        return """
                ## Incidents of %s s

                These figures were measured on %s, PostgreSQL %s and a heap of %s MB, with %s.
                Each incident follows %s s of warm-up and %s s of calm, and %s s of calm load follow it.
                """.formatted(
                        conditions.incidentSeconds(),
                        conditions.platform(),
                        conditions.postgres(),
                        conditions.heapMegabytes(),
                        seeds(runs),
                        conditions.warmUpSeconds(),
                        conditions.calmSeconds(),
                        conditions.recoverySeconds());
    }

    private static String seeds(List<PooledRuns> runs) {
        Map<String, List<PooledRuns>> bySeeds =
                runs.stream().collect(groupingBy(PooledRuns::seeds, LinkedHashMap::new, toList()));
        return bySeeds.entrySet().stream()
                .map(each -> (each.getKey().contains(",") ? "seeds " : "seed ")
                        + each.getKey()
                        + (bySeeds.size() == 1
                                ? ""
                                : each.getValue().stream()
                                        .map(pooled ->
                                                pooled.trial().contender().toString())
                                        .distinct()
                                        .collect(joining(", ", " (", ")"))))
                .collect(joining(" and "));
    }

    private static String table(String title, List<PooledRuns> runs, Function<PooledRuns, String> figure) {
        List<ServiceContender> contenders = runs.stream()
                .map(each -> each.trial().contender())
                .distinct()
                .sorted()
                .toList();
        var headings = new ArrayList<>(List.of(title));
        contenders.forEach(contender -> headings.add(contender.toString()));
        var table = new ResultTable(headings);
        for (IncidentRow row :
                runs.stream().map(each -> each.trial().row()).distinct().toList()) {
            var cells = new ArrayList<>(List.of(row.toString()));
            for (ServiceContender contender : contenders) {
                cells.add(runs.stream()
                        .filter(each ->
                                each.trial().row() == row && each.trial().contender() == contender)
                        .findAny()
                        .map(figure)
                        .orElse(Cells.NONE));
            }
            table.row(cells);
        }
        return table.markdown();
    }

    private static String caveats(List<PooledRuns> runs) {
        long doubtful = runs.stream().filter(each -> !each.caveats().isEmpty()).count();
        return doubtful == 0
                ? ""
                : "The CSV file has a caveat on " + doubtful + " of these " + runs.size()
                        + " results, such as a load generator that lagged.\n";
    }
}
