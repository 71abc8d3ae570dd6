package io.safca.benchmarks.fleet.supervise;

import io.safca.benchmarks.fleet.supervise.ProvisioningRun.Strategy;
import io.safca.benchmarks.jvm.Platform;
import io.safca.benchmarks.results.BenchmarkCommand;
import io.safca.benchmarks.results.ResultsPage;
import io.safca.demo.figures.Cells;
import io.safca.demo.figures.ResultTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Exits with 1 if both contenders ran and a target was missed. Among several runs, only the plain balancer's count. */
@Command(
        name = "supervise",
        description = "The supervisor against add-only provisioning, behind HAProxy, under a peak and three faults. "
                + "It needs haproxy and curl, and takes under 3 minutes for each contender in each run. "
                + "Without --seed and --balancer, it runs seeds 1 to 3 behind PLAIN and seed 1 behind KEEN.",
        footer = "%nExample: demo-app/benchmarks/run supervise --seed 2")
public final class SuperviseCommand extends BenchmarkCommand {
    private record Conditions(Haproxy.CheckMode checkMode, long seed) {
        @Override
        public String toString() {
            return checkMode + ", seed " + seed;
        }
    }

    @Parameters(paramLabel = "CONTENDER", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<Strategy> contenders = List.of(Strategy.values());

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the arrival times.")
    @Nullable
    Long seed;

    @Option(
            names = "--balancer",
            paramLabel = "KIND",
            description =
                    "PLAIN checks that a node answers. KEEN checks through its pool, and retries rejected requests.")
    Haproxy.@Nullable CheckMode checkMode;

    @Option(names = "--verbose", description = "Also print what each contender logged, to stderr.")
    boolean verbose;

    public SuperviseCommand() {
        super(ResultsPage.named("fleet"), "--verbose");
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        var table = new ResultTable(
                "Run",
                "Contender",
                "Available outside the database fault",
                "Over the whole run",
                "Node-seconds",
                "Added",
                "Restarted in place",
                "Removed",
                "Started from the database fault on",
                "Send lag p99, ms");
        var verdicts = new StringBuilder();
        boolean missed = false;
        List<Conditions> chosen = conditions();
        for (Conditions conditions : chosen) {
            Map<Strategy, ProvisioningRun> runs = new EnumMap<>(Strategy.class);
            for (Strategy contender : contenders) {
                progress().println(conditions + ": " + contender);
                ProvisioningRun run = ProvisioningRun.run(
                        contender, conditions.checkMode(), LoadAndFaults.load(conditions.seed()), progress());
                runs.put(contender, run);
                narrate(run, progress());
                table.row(row(conditions, contender, run));
            }
            ProvisioningRun ours = runs.get(Strategy.SUPERVISE);
            ProvisioningRun peer = runs.get(Strategy.ADD_ONLY);
            if (ours != null && peer != null) {
                List<String> misses = missedTargets(ours, peer);
                verdicts.append("\n- " + conditions
                        + (misses.isEmpty()
                                ? " meets every target."
                                : " **misses**: " + String.join("; ", misses) + "."));
                missed |=
                        !misses.isEmpty() && (chosen.size() == 1 || conditions.checkMode() == Haproxy.CheckMode.PLAIN);
            }
        }
        report("supervise", Platform.current(), table.markdown() + verdicts + "\n");
        return missed ? 1 : 0;
    }

    private List<Conditions> conditions() {
        Haproxy.CheckMode plain = Haproxy.CheckMode.PLAIN;
        if (seed != null || checkMode != null) {
            return List.of(
                    new Conditions(Objects.requireNonNullElse(checkMode, plain), Objects.requireNonNullElse(seed, 1L)));
        }
        return List.of(
                new Conditions(plain, 1),
                new Conditions(plain, 2),
                new Conditions(plain, 3),
                new Conditions(Haproxy.CheckMode.KEEN, 1));
    }

    private void narrate(ProvisioningRun run, PrintWriter progress) {
        if (verbose) {
            progress.println(run.log());
        }
        for (Tier.TierEvent event : run.events()) {
            progress.printf(Locale.ROOT, "%7.1f s  %s %s%n", event.nanos() / 1e9, event.verb(), event.node());
        }
        progress.println("Requests missed, by second: " + run.misses());
    }

    private static List<String> row(Conditions conditions, Strategy contender, ProvisioningRun run) {
        return List.of(
                conditions.toString(),
                contender.toString(),
                Cells.share(run.availabilityOutsideTheDatabaseFault(), 2),
                Cells.share(run.availability(due -> true), 2),
                Cells.number(run.nodeSeconds(), 0),
                Long.toString(run.count("add", Duration.ZERO)),
                Long.toString(run.count("restart", Duration.ZERO)),
                Long.toString(run.count("remove", Duration.ZERO)),
                Long.toString(run.startsForTheDatabase()),
                Cells.number(run.trace().sendLagP99Millis(), 0));
    }

    private static List<String> missedTargets(ProvisioningRun ours, ProvisioningRun peer) {
        double availability = ours.availabilityOutsideTheDatabaseFault();
        Map<String, Boolean> targets = new LinkedHashMap<>();
        targets.put("99% available outside the database fault", availability >= 0.99);
        targets.put("10 points above add-only", availability - peer.availabilityOutsideTheDatabaseFault() >= 0.10);
        targets.put("Fewer node-seconds", ours.nodeSeconds() < peer.nodeSeconds());
        targets.put("No node added or restarted for the database", ours.startsForTheDatabase() == 0);
        targets.values().removeIf(met -> met);
        return List.copyOf(targets.keySet());
    }
}
