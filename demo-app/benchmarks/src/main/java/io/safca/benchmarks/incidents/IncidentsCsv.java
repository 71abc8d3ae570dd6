package io.safca.benchmarks.incidents;

import io.safca.benchmarks.incidents.trial.IncidentTrial;
import io.safca.benchmarks.incidents.trial.ServiceEndpoint;
import io.safca.benchmarks.incidents.trial.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Every figure of saved runs, with a line for each row and contender. */
final class IncidentsCsv {
    private IncidentsCsv() {}

    static void write(List<PooledRuns> runs, Path file) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
        try (var csv = new CSVPrinter(Files.newBufferedWriter(file), format)) {
            csv.printRecord(columns(runs.get(0)).keySet());
            for (PooledRuns each : runs) {
                csv.printRecord(columns(each).values());
            }
        }
    }

    private static Map<String, Object> columns(PooledRuns runs) {
        IncidentTrial trial = runs.trial();
        var columns = new LinkedHashMap<String, Object>();
        columns.put("row", trial.row());
        columns.put("contender", trial.contender());
        columns.put("seconds", trial.conditions().incidentSeconds());
        columns.put("seeds", runs.seeds());
        for (Stage stage : List.of(Stage.INCIDENT, Stage.RECOVERY)) {
            String when = stage == Stage.INCIDENT ? " during" : " after";
            for (ServiceEndpoint endpoint : ServiceEndpoint.values()) {
                columns.put(endpoint + when, runs.inTime(stage, endpoint));
            }
            columns.put("refused" + when, runs.refused(stage));
            columns.put("failed" + when, runs.failed(stage));
        }
        columns.put("last miss", runs.lastMiss());
        columns.put("threads", runs.threads());
        columns.put("heap MB", runs.heap());
        columns.put("verdict at 5 s", runs.earlyVerdict());
        columns.put("verdict changes", runs.verdictChanges());
        columns.put("caveats", String.join(" ", runs.caveats()));
        return columns;
    }
}
