package io.safca.benchmarks.incidents;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.safca.benchmarks.incidents.trial.Conditions;
import io.safca.benchmarks.incidents.trial.IncidentResult;
import io.safca.benchmarks.incidents.trial.IncidentRow;
import io.safca.benchmarks.incidents.trial.IncidentTrial;
import io.safca.benchmarks.incidents.trial.ServiceContender;
import io.safca.benchmarks.incidents.trial.Stage;
import io.safca.demo.figures.ResultTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;

/** Saved runs as Markdown. Runs under other conditions get a section of their own, and what was not run is left out. */
final class IncidentsReport {
    private IncidentsReport() {}

    static String markdown(List<IncidentResult> runs) {
        Comparator<Conditions> shortestFirst =
                Comparator.comparingLong(Conditions::incidentSeconds).thenComparing(Conditions::toString);
        var text = new StringJoiner("\n");
        group(runs, IncidentTrial::conditions, shortestFirst).forEach((conditions, alike) -> {
            text.add(introduction(conditions));
            group(alike, IncidentTrial::row, Comparator.<IncidentRow>naturalOrder())
                    .forEach((row, ofRow) -> text.add(section(row, ofRow)));
        });
        return text.toString();
    }

    private static <K> Map<K, List<IncidentResult>> group(
            List<IncidentResult> runs, Function<IncidentTrial, K> key, Comparator<K> order) {
        return runs.stream().collect(groupingBy(run -> key.apply(run.trial()), () -> new TreeMap<>(order), toList()));
    }

    private static String introduction(Conditions conditions) {
        return """
                ## Incidents of %s s, with a heap of %s MB

                These figures were measured on %s and PostgreSQL %s.
                Each incident follows %s s of warm-up and %s s of calm, and %s s of calm load follow it.
                """.formatted(
                        conditions.incidentSeconds(),
                        conditions.heapMegabytes(),
                        conditions.platform(),
                        conditions.postgres(),
                        conditions.warmUpSeconds(),
                        conditions.calmSeconds(),
                        conditions.recoverySeconds());
    }

    private static String section(IncidentRow row, List<IncidentResult> runs) {
        ResultTable during =
                table("During", row, "Callers at " + row.dependency().phrase(), "Threads", "Heap", "Resident");
        ResultTable after = table("Afterwards", row, "Last miss");
        var caveats = new StringJoiner("\n", "\n", "\n").setEmptyValue("");
        group(runs, IncidentTrial::contender, Comparator.<ServiceContender>naturalOrder()).values().stream()
                .map(PooledRuns::new)
                .forEach(pooled -> {
                    during.row(cells(
                            pooled,
                            Stage.INCIDENT,
                            pooled.callers(),
                            pooled.threads(),
                            pooled.heap(),
                            pooled.resident()));
                    after.row(cells(pooled, Stage.RECOVERY, pooled.lastMiss()));
                    pooled.caveats().forEach(caveats::add);
                });
        return "### `" + row + "`\n\n" + row.description() + "\n\n" + during.markdown() + "\n" + after.markdown()
                + caveats;
    }

    private static ResultTable table(String title, IncidentRow row, String... further) {
        var headings = new ArrayList<>(List.of(title, "Seeds"));
        row.endpoints().forEach(endpoint -> headings.add(endpoint.toString()));
        headings.addAll(List.of("All", "Refused", "Failed"));
        headings.addAll(List.of(further));
        return new ResultTable(headings);
    }

    private static List<String> cells(PooledRuns pooled, Stage stage, String... further) {
        IncidentTrial trial = pooled.runs().get(0).trial();
        var cells = new ArrayList<>(List.of(trial.contender().toString(), pooled.seeds()));
        trial.row().endpoints().forEach(endpoint -> cells.add(pooled.inTime(stage, endpoint)));
        cells.addAll(List.of(pooled.inTime(stage), pooled.refused(stage), pooled.failed(stage)));
        cells.addAll(List.of(further));
        return cells;
    }
}
