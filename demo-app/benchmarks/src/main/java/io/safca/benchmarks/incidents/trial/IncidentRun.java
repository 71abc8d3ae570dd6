package io.safca.benchmarks.incidents.trial;

import io.safca.benchmarks.incidents.testbed.ServiceProcess;
import io.safca.benchmarks.jvm.MeasuredJvm;
import io.safca.servers.MockPartner;
import io.safca.servers.Postgres;
import io.safca.testkit.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Takes a fresh service through a trial's stages, and starts and ends the incident on time. */
public final class IncidentRun {
    private static final Duration SLOW_PARTNER = Duration.ofSeconds(10);

    private final IncidentTrial trial;
    private final MockPartner partner;
    private final ChildProcess databaseClient;
    private long incidentEpochMillis;

    private IncidentRun(IncidentTrial trial, MockPartner partner, ChildProcess databaseClient) {
        this.trial = trial;
        this.partner = partner;
        this.databaseClient = databaseClient;
    }

    /** Runs the trial, and keeps the service's log in the folder. */
    public static IncidentResult measure(IncidentTrial trial, MeasuredJvm jvm, Postgres database, Path folder)
            throws IOException, InterruptedException {
        // With a small first heap, resident memory follows what the service needs.
        var flags = new ArrayList<>(
                List.of("-Xms64m", "-Xmx" + trial.conditions().heapMegabytes() + "m", "-XX:+ExitOnOutOfMemoryError"));
        flags.addAll(trial.contender().flags(trial.row(), jvm));
        try (var partner = new MockPartner(trial.row().partnerCallers());
                ChildProcess databaseClient = database.connect();
                var service = new ServiceProcess(jvm.java(flags), database, partner, folder)) {
            return new IncidentRun(trial, partner, databaseClient).play(service);
        }
    }

    private IncidentResult play(ServiceProcess service) throws IOException, InterruptedException {
        var load = new MixedLoad(service.awaitStart(), trial);
        load.prime();
        if (trial.row() == IncidentRow.OVERLOADED_CPU) {
            service.lowerPriority();
        }
        List<Exchange> exchanges = load.play(this::begin);
        // A lock that was never taken must not pass for a good result.
        databaseClient.assertEnds();
        return IncidentResult.of(trial, exchanges, service.isAlive(), service.readings(), incidentEpochMillis);
    }

    private void begin(Stage stage) throws IOException {
        if (stage == Stage.INCIDENT) {
            incidentEpochMillis = System.currentTimeMillis();
            setFault(true);
        } else if (stage == Stage.RECOVERY) {
            setFault(false);
        }
    }

    /** The other rows only change the load. */
    private void setFault(boolean on) throws IOException {
        if (trial.row() == IncidentRow.SLOW_PARTNER) {
            partner.answerAfter(on ? SLOW_PARTNER : MockPartner.CALM_DELAY);
        } else if (trial.row() == IncidentRow.LOCKED_TABLE) {
            databaseClient.tell(on ? "BEGIN; LOCK TABLE products;" : "COMMIT;");
        }
    }
}
