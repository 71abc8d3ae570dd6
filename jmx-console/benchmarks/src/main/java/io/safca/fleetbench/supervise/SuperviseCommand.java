package io.safca.fleetbench.supervise;

import io.safca.benchmarks.text.Table;
import io.safca.fleetbench.supervise.Trial.Contender;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Exits with 1 if both contenders ran and a target was missed. */
@Command(
        name = "supervise",
        description = "The supervisor against add-only provisioning, behind HAProxy, under a peak and three faults. "
                + "It needs haproxy and curl, and takes under 3 minutes for each contender.",
        footer = "%nExample: jmx-console/benchmarks/run supervise --seed 2")
public final class SuperviseCommand implements Callable<Integer> {
    @Parameters(paramLabel = "CONTENDER", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<Contender> contenders = List.of(Contender.values());

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the arrival times.")
    long seed = 1;

    @Option(
            names = "--balancer",
            paramLabel = "KIND",
            description =
                    "PLAIN checks that a node answers. KEEN checks through its pool, and retries rejected requests.")
    Haproxy.Vigilance vigilance = Haproxy.Vigilance.PLAIN;

    @Option(names = "--verbose", description = "Also print what each contender logged, to stderr.")
    boolean verbose;

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        var progress = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        Map<Contender, Trial> trials = new EnumMap<>(Contender.class);
        for (Contender contender : contenders) {
            progress.println(contender);
            try {
                Trial trial = Trial.run(contender, vigilance, Scenario.load(seed), progress);
                trials.put(contender, trial);
                narrate(trial, progress);
            } catch (IOException e) {
                progress.println("supervise: " + e.getMessage());
                return 1;
            }
        }
        System.out.println("Seed " + seed + ", balancer " + vigilance + ".\n\n" + figures(trials));
        Trial ours = trials.get(Contender.SUPERVISE);
        Trial peer = trials.get(Contender.ADD_ONLY);
        return ours == null || peer == null || judge(ours, peer) ? 0 : 1;
    }

    private void narrate(Trial trial, PrintWriter progress) {
        if (verbose) {
            progress.println(trial.log());
        }
        for (Tier.Event event : trial.events()) {
            progress.printf(Locale.ROOT, "%7.1f s  %s %s%n", event.nanos() / 1e9, event.verb(), event.node());
        }
        progress.println("Requests missed, by second: " + trial.misses());
    }

    private static Table figures(Map<Contender, Trial> trials) {
        var table = new Table(
                "Contender",
                "Available outside the database fault",
                "Over the whole run",
                "Node-seconds",
                "Added",
                "Restarted in place",
                "Removed",
                "Started from the database fault on",
                "Send lag p99, ms");
        trials.forEach((contender, trial) -> table.add(
                contender.toString(),
                Table.percent(trial.availabilityOutsideTheDatabaseFault(), 2),
                Table.percent(trial.availability(due -> true), 2),
                Table.number(trial.nodeSeconds(), 0),
                Long.toString(trial.count("add", Duration.ZERO)),
                Long.toString(trial.count("restart", Duration.ZERO)),
                Long.toString(trial.count("remove", Duration.ZERO)),
                Long.toString(trial.startsForTheDatabase()),
                Table.number(trial.trace().sendLagP99Millis(), 0)));
        return table;
    }

    private static boolean judge(Trial ours, Trial peer) {
        double availability = ours.availabilityOutsideTheDatabaseFault();
        Map<String, Boolean> targets = new LinkedHashMap<>();
        targets.put("99% available outside the database fault", availability >= 0.99);
        targets.put("10 points above add-only", availability - peer.availabilityOutsideTheDatabaseFault() >= 0.10);
        targets.put("Fewer node-seconds", ours.nodeSeconds() < peer.nodeSeconds());
        targets.put("No node added or restarted for the database", ours.startsForTheDatabase() == 0);
        targets.forEach((target, met) -> System.out.println("- " + Table.target(target, met)));
        return !targets.containsValue(false);
    }
}
