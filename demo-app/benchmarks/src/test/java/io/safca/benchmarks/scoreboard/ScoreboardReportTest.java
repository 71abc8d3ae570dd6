package io.safca.benchmarks.scoreboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.scoreboard.trial.Contender;
import io.safca.benchmarks.scoreboard.trial.LoanReturn;
import io.safca.benchmarks.scoreboard.trial.Score;
import io.safca.benchmarks.scoreboard.trial.TimeSeries;
import io.safca.benchmarks.scoreboard.trial.Trial;
import io.safca.benchmarks.scoreboard.trial.TrialResult;
import io.safca.benchmarks.scoreboard.workload.LoadScale;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoreboardReportTest {
    private static final LoadScale SCALE = new LoadScale(16, 20, null, 1);
    private static final TimeSeries SERIES = new TimeSeries(List.of(5, 9), List.of(5, 4), List.of(0, 16), List.of());

    @TempDir
    Path folder;

    @Test
    void theNewestResultOfATrialCounts() throws IOException {
        ResultFile file = new ResultFile(folder);
        TrialResult other = rival(ScoreboardRow.CPU, Contender.FIXED, 600);
        TrialResult newer = agent(ScoreboardRow.CPU, 590, 20, 16, 100.0);
        for (TrialResult result : List.of(agent(ScoreboardRow.CPU, 10, 20, 16, null), other, newer)) {
            file.append(result);
        }

        assertThat(file.read().values()).containsExactlyInAnyOrder(other, newer);
    }

    @Test
    void aDamagedLineIsNamed() throws IOException {
        new ResultFile(folder).append(rival(ScoreboardRow.CPU, Contender.FIXED, 600));
        Files.writeString(folder.resolve("scoreboard.jsonl"), "{\"trial\":", StandardOpenOption.APPEND);

        assertThatThrownBy(() -> new ResultFile(folder).read()).hasMessageContaining("line 2 of");
    }

    @Test
    void targetsAreMetAtTheirLimits() {
        assertThat(missed(agent(ScoreboardRow.BURST, 970, 22, 99, 5000.0))).isEmpty();
        assertThat(missed(agent(ScoreboardRow.HANG, 970, 500, 500, 250.0))).isEmpty();
    }

    @Test
    void targetsAreMissedJustPastThem() {
        assertThat(missed(agent(ScoreboardRow.BURST, 969, 22.1, 100, 5100.0)))
                .containsExactly("score under 97%", "p99 over 1.1x", "threads not under 0.1x", "loans out after 5 s");
        assertThat(missed(agent(ScoreboardRow.HANG, 1000, 20, 32, 251.0))).containsExactly("hung over 250 ms");
        assertThat(missed(agent(ScoreboardRow.SHIFTING, 1000, 20, 32, 0.0))).containsExactly("score not above all");
    }

    @Test
    void aTimeThatNeverCameMissesItsTarget() {
        assertThat(missed(agent(ScoreboardRow.THRASH, 1000, 20, 32, null))).containsExactly("loans out after 5 s");
        assertThat(missed(agent(ScoreboardRow.HANG, 1000, 20, 32, null))).containsExactly("hung over 250 ms");
    }

    @Test
    void theSummaryGivesScoresRatiosAndWhatIsLacking() {
        String summary = new ScoreboardReport(board(agent(ScoreboardRow.BURST, 900, 21, 50, 1200.0)))
                .summary()
                .replaceAll(" +", " ");

        assertThat(summary)
                .contains(
                        "| Row | fixed | cached | thread-per-task | agent |",
                        "| burst | 40.0% | 100.0% | 99.0% | 90.0% |",
                        "| burst | agent | cached | 90.0% | 1.05x | 0.050x | 1,200 ms | 25% | - |",
                        "**score under 97%** (runs lacking: virtual, netflix)",
                        "Virtual threads were not measured");
    }

    @Test
    void shapesAndAgentOptionsAreKeptApart() {
        TrialResult plain = agent(ScoreboardRow.CPU, 500, 20, 2, 0.0);
        TrialResult tuned =
                result(new Trial(SCALE, ScoreboardRow.CPU, Contender.AGENT, "include=a|b", 1), 250, 20, 2, 0.0);
        TrialResult larger = result(
                new Trial(new LoadScale(64, 20, null, 1), ScoreboardRow.CPU, Contender.FIXED, "", 1), 0, 20, 2, 0.0);

        List<ScoreTable> boards = ScoreTable.of(List.of(tuned, larger, plain));

        assertThat(boards).extracting(ScoreTable::results).containsExactly(List.of(plain, tuned), List.of(larger));
        assertThat(new ScoreboardReport(boards.get(0)).summary()).contains("| agent | agent include=a\\|b |");
    }

    @Test
    void onlyEveryRowAndContenderOnOnePlatformMakeAWholeRun() {
        Map<Trial, TrialResult> results = new HashMap<>();
        for (ScoreboardRow row : ScoreboardRow.SCORED) {
            for (Contender contender : Contender.values()) {
                TrialResult result = rival(row, contender, 500);
                results.put(result.trial(), result);
            }
        }
        List<Trial> trials = List.copyOf(results.keySet());
        Platform platform = results.get(trials.get(0)).platform();

        assertThat(ScoreboardCommand.isComplete(trials, results, platform)).isTrue();
        assertThat(ScoreboardCommand.isComplete(trials.subList(1, trials.size()), results, platform))
                .isFalse();
        assertThat(ScoreboardCommand.isComplete(trials, results, new Platform(25, "25", "Linux", 2)))
                .isFalse();
        results.remove(trials.get(0));
        assertThat(ScoreboardCommand.isComplete(trials, results, platform)).isFalse();
    }

    private static List<String> missed(TrialResult agent) {
        return new TargetCheck(board(agent), new ContenderRuns(List.of(agent))).missedTargets();
    }

    private static ScoreTable board(TrialResult agent) {
        ScoreboardRow row = agent.trial().row();
        return ScoreTable.of(List.of(
                        agent,
                        rival(row, Contender.FIXED, 400),
                        rival(row, Contender.CACHED, 1000),
                        rival(row, Contender.THREAD_PER_TASK, 990)))
                .get(0);
    }

    private static TrialResult rival(ScoreboardRow row, Contender contender, int inTime) {
        return result(new Trial(SCALE, row, contender, "", 1), inTime, 20, 1000, null);
    }

    /** The last figure is both the time until the loans were back and the time that a hang lasted. */
    private static TrialResult agent(ScoreboardRow row, int inTime, double p99, int threads, Double millis) {
        return result(new Trial(SCALE, row, Contender.AGENT, "", 1), inTime, p99, threads, millis);
    }

    private static TrialResult result(Trial trial, int inTime, double p99, int threads, Double millis) {
        return new TrialResult(
                trial,
                new Platform(17, "17", "Linux", 2),
                "2026-01-01T00:00:00Z",
                new Score(1000, inTime, 0, p99),
                threads,
                new LoanReturn(millis, 0.25),
                millis,
                null,
                SERIES);
    }
}
