package io.safca.benchmarks.scoreboard;

import com.google.gson.Gson;
import io.safca.benchmarks.scoreboard.trial.Trial;
import io.safca.benchmarks.scoreboard.trial.TrialResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The scoreboard's results in a folder: one line of JSON for each run, appended as it finishes. */
final class ResultFile {
    private final Gson gson = new Gson();
    private final Path file;

    ResultFile(Path folder) {
        this.file = folder.resolve("scoreboard.jsonl");
    }

    void append(TrialResult result) throws IOException {
        Files.writeString(file, gson.toJson(result) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** The newest result of each trial. */
    Map<Trial, TrialResult> read() throws IOException {
        Map<Trial, TrialResult> results = new LinkedHashMap<>();
        List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
        for (int i = 0; i < lines.size(); i++) {
            try {
                TrialResult result = gson.fromJson(lines.get(i), TrialResult.class);
                results.put(Objects.requireNonNull(result.trial()), result);
            } catch (RuntimeException e) {
                throw new IllegalArgumentException("line " + (i + 1) + " of " + file + " is not a result", e);
            }
        }
        return results;
    }
}
