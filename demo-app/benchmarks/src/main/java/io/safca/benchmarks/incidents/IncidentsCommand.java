package io.safca.benchmarks.incidents;

import io.safca.benchmarks.incidents.trial.Conditions;
import io.safca.benchmarks.incidents.trial.IncidentResult;
import io.safca.benchmarks.incidents.trial.IncidentRow;
import io.safca.benchmarks.incidents.trial.IncidentRun;
import io.safca.benchmarks.incidents.trial.IncidentTrial;
import io.safca.benchmarks.incidents.trial.ServiceContender;
import io.safca.benchmarks.incidents.trial.Stage;
import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.servers.Postgres;
import io.safca.servers.PostgresPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs every chosen trial, each in a fresh JVM, and saves each result as it ends. */
@Command(
        name = "incidents",
        description = "Takes a Spring Boot service on PostgreSQL through incidents. incidents-page publishes the runs.")
public final class IncidentsCommand extends BenchmarkCommand {
    /** The generator keeps every request in memory. */
    private static final Duration LONGEST_STAGE = Duration.ofMinutes(30);

    private static final int SMALLEST_HEAP = 64;

    @Option(names = "--rows", split = ",", paramLabel = "ROW", description = "Of ${COMPLETION-CANDIDATES}.")
    List<IncidentRow> rows = List.of(IncidentRow.values());

    @Option(names = "--contenders", split = ",", paramLabel = "NAME", description = "Of ${COMPLETION-CANDIDATES}.")
    List<ServiceContender> contenders =
            List.copyOf(EnumSet.range(ServiceContender.BARE, ServiceContender.AGENT_REFUSE));

    @Option(names = "--seeds", split = ",", paramLabel = "SEED", description = "One run for each.")
    List<Long> seeds = List.of(1L, 2L, 3L);

    @Option(
            names = "--warm-up",
            paramLabel = "TIME",
            defaultValue = "3s",
            description = "Calm load that is not judged.")
    Duration warmUp = Duration.ZERO;

    @Option(names = "--calm", paramLabel = "TIME", defaultValue = "6s", description = "Calm load before the incident.")
    Duration calm = Duration.ZERO;

    @Option(names = "--incident", paramLabel = "TIME", defaultValue = "25s", description = "The incident's length.")
    Duration incident = Duration.ZERO;

    @Option(
            names = "--recovery",
            paramLabel = "TIME",
            defaultValue = "15s",
            description = "Calm load after the incident.")
    Duration recovery = Duration.ZERO;

    @Option(names = "--heap", paramLabel = "MB", description = "The service's -Xmx, in megabytes.")
    int heap = 1024;

    @Option(names = "--resume", description = "Skip the runs that the results folder already holds.")
    boolean resume;

    @Mixin
    MeasuredJvm jvm = new MeasuredJvm();

    public IncidentsCommand() {
        super(ResultsPage.named("incidents"));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkOptions();
        Platform platform = jvm.platform();
        var saved = new SavedRuns(folder());
        int failures = 0;
        try (Postgres database = Postgres.start(PostgresPrograms.findOrInstall(progress()), log("postgres"))) {
            var conditions = new Conditions(
                    platform,
                    database.version(),
                    heap,
                    warmUp.toSeconds(),
                    calm.toSeconds(),
                    incident.toSeconds(),
                    recovery.toSeconds());
            List<IncidentTrial> trials = trials(conditions).stream()
                    .filter(trial -> !(resume && saved.has(trial)))
                    .toList();
            for (int i = 0; i < trials.size(); i++) {
                IncidentTrial trial = trials.get(i);
                progress()
                        .printf(
                                "[%d/%d] %s, %s, seed %d: ",
                                i + 1, trials.size(), trial.row(), trial.contender(), trial.seed());
                Path logs = Files.createDirectories(
                        folder().toAbsolutePath().resolve("logs").resolve(trial.name()));
                try {
                    IncidentResult result = IncidentRun.measure(trial, jvm, database, logs);
                    saved.save(result);
                    progress().println(summary(result));
                } catch (IOException e) {
                    failures++;
                    progress().println("failed, see " + logs + ": " + e);
                }
            }
        }
        progress().println("The runs and their logs are in " + folder() + ". incidents-page publishes them.");
        return failures == 0 ? 0 : 1;
    }

    private void checkOptions() {
        for (Duration stage : List.of(warmUp, calm, incident, recovery)) {
            if (stage.isZero() || stage.toNanosPart() != 0 || stage.compareTo(LONGEST_STAGE) > 0) {
                throw new IllegalArgumentException(
                        "--warm-up, --calm, --incident and --recovery must be whole seconds from 1s to "
                                + LONGEST_STAGE.toMinutes() + "m");
            }
        }
        if (heap < SMALLEST_HEAP) {
            throw new IllegalArgumentException("--heap must be at least " + SMALLEST_HEAP + ", not " + heap);
        }
    }

    /** Seed by seed, so that a series that is cut short still compares like with like. */
    private List<IncidentTrial> trials(Conditions conditions) {
        var runnable = new ArrayList<ServiceContender>();
        for (ServiceContender contender : contenders) {
            if (contender.runsOn(conditions.platform())) {
                runnable.add(contender);
            } else {
                progress().println("Leaving out " + contender + ", which needs --java with JDK 21 or newer.");
            }
        }
        var trials = new ArrayList<IncidentTrial>();
        for (long seed : seeds) {
            for (IncidentRow row : rows) {
                runnable.forEach(contender -> trials.add(new IncidentTrial(conditions, row, contender, seed)));
            }
        }
        return trials;
    }

    private static String summary(IncidentResult result) {
        var run = new PooledRuns(List.of(result));
        var line = new StringJoiner(" ");
        result.trial()
                .row()
                .endpoints()
                .forEach(endpoint -> line.add(endpoint + " " + run.inTime(Stage.INCIDENT, endpoint)));
        line.add("| refused " + run.refused(Stage.INCIDENT) + " failed " + run.failed(Stage.INCIDENT));
        line.add("| after " + run.inTime(Stage.RECOVERY) + " last miss " + run.lastMiss());
        line.add("| callers " + run.callers() + " threads " + run.threads());
        line.add("heap " + run.heap() + " MB resident " + run.resident() + " MB");
        if (run.hasVerdicts()) {
            line.add("| verdict " + run.earlyVerdict() + " changes " + run.verdictChanges());
        }
        run.caveats().forEach(caveat -> line.add("| " + caveat));
        return line.toString();
    }
}
