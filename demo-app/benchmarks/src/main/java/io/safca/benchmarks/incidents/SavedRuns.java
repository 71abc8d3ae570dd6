package io.safca.benchmarks.incidents;

import com.google.gson.Gson;
import io.safca.benchmarks.incidents.trial.IncidentResult;
import io.safca.benchmarks.incidents.trial.IncidentTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A file of JSON for each run. Running a trial again replaces its file. */
final class SavedRuns {
    private final Gson gson = new Gson();
    private final Path folder;

    SavedRuns(Path results) throws IOException {
        this.folder = Files.createDirectories(results.resolve("runs"));
    }

    boolean has(IncidentTrial trial) {
        return Files.exists(fileOf(trial));
    }

    void save(IncidentResult result) throws IOException {
        Path draft = Files.writeString(folder.resolve("draft"), gson.toJson(result) + "\n");
        Files.move(draft, fileOf(result.trial()), StandardCopyOption.ATOMIC_MOVE);
    }

    /** A copy of a file does not count twice. */
    List<IncidentResult> read() throws IOException {
        Map<String, IncidentResult> results = new LinkedHashMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(each -> each.toString().endsWith(".json"))
                    .sorted()
                    .toList()) {
                try {
                    IncidentResult result = gson.fromJson(Files.readString(file), IncidentResult.class);
                    results.put(result.trial().name(), result);
                } catch (RuntimeException e) {
                    throw new IllegalArgumentException(file + " is not the result of a run", e);
                }
            }
        }
        return new ArrayList<>(results.values());
    }

    private Path fileOf(IncidentTrial trial) {
        return folder.resolve(trial.name() + ".json");
    }
}
