package io.safca.benchmarks.incidents;

import io.safca.benchmarks.incidents.testbed.ServiceReading;
import io.safca.benchmarks.incidents.trial.IncidentResult;
import io.safca.benchmarks.incidents.trial.IncidentTrial;
import io.safca.benchmarks.incidents.trial.ServiceEndpoint;
import io.safca.benchmarks.incidents.trial.Stage;
import io.safca.benchmarks.incidents.trial.Tally;
import io.safca.benchmarks.incidents.trial.Verdicts;
import io.safca.demo.figures.Cells;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures of one contender on one row, as cells. A share is of all the runs' requests, and a peak is the highest of any run. */
record PooledRuns(List<IncidentResult> runs) {
    /** A tenth of the time that a request has. */
    private static final double TOLERABLE_LAG_MILLIS = 100;

    private static final double HEALTHY_SHARE = 0.99;

    /** Pools the runs that differ only in their seeds, in the order of a report. */
    static List<PooledRuns> of(List<IncidentResult> runs) {
        Comparator<IncidentTrial> order = Comparator.comparingLong(
                        (IncidentTrial trial) -> trial.conditions().incidentSeconds())
                .thenComparing(trial -> trial.conditions().toString())
                .thenComparing(IncidentTrial::row)
                .thenComparing(IncidentTrial::contender);
        var alike = new TreeMap<IncidentTrial, List<IncidentResult>>(order);
        runs.forEach(run ->
                alike.computeIfAbsent(run.trial(), first -> new ArrayList<>()).add(run));
        return alike.values().stream().map(PooledRuns::new).toList();
    }

    /** That of the first run. */
    IncidentTrial trial() {
        return runs.get(0).trial();
    }

    String seeds() {
        return runs.stream()
                .map(run -> run.trial().seed())
                .sorted()
                .map(String::valueOf)
                .collect(Collectors.joining(", "));
    }

    String inTime(Stage stage, ServiceEndpoint endpoint) {
        Tally tally = runs.stream().map(run -> run.tally(stage, endpoint)).reduce(Tally.NONE, Tally::plus);
        return share(tally.inTime(), tally);
    }

    /** During the incident, of the endpoints that do not use the dependency that it presses on. */
    String healthyInTime() {
        Tally tally = trial().row().endpoints().stream()
                .filter(endpoint -> endpoint != trial().row().dependency().endpoint())
                .flatMap(endpoint -> runs.stream().map(run -> run.tally(Stage.INCIDENT, endpoint)))
                .reduce(Tally.NONE, Tally::plus);
        return share(tally.inTime(), tally);
    }

    String inTime(Stage stage) {
        return share(all(stage).inTime(), all(stage));
    }

    String refused(Stage stage) {
        return share(all(stage).refused(), all(stage));
    }

    String failed(Stage stage) {
        return share(all(stage).failed(), all(stage));
    }

    String callers() {
        return Cells.count(peak(trial().row().dependency()::callersIn));
    }

    String threads() {
        return Cells.count(peak(ServiceReading::threads));
    }

    String heap() {
        return megabytes(peak(ServiceReading::heapBytes));
    }

    String resident() {
        return megabytes(peak(ServiceReading::residentBytes));
    }

    String lastMiss() {
        return Cells.number(
                runs.stream().mapToDouble(IncidentResult::lastMissSeconds).reduce(0, Math::max), 1, " s");
    }

    boolean hasVerdicts() {
        return verdicts().findAny().isPresent();
    }

    /** Each verdict that stood 5 s into a run's incident. */
    String earlyVerdict() {
        return verdicts()
                .map(each -> each.early().name())
                .distinct()
                .reduce((one, other) -> one + " or " + other)
                .orElse(Cells.NONE);
    }

    /** The most of any run. */
    String verdictChanges() {
        return verdicts()
                .map(Verdicts::changes)
                .max(Integer::compare)
                .map(Cells::count)
                .orElse(Cells.NONE);
    }

    private Stream<Verdicts> verdicts() {
        return runs.stream().flatMap(run -> Stream.ofNullable(run.verdicts()));
    }

    /** A sentence on each thing that a reader must know before trusting these figures. */
    List<String> caveats() {
        var caveats = new ArrayList<String>();
        for (IncidentResult run : runs) {
            String which = "With seed " + run.trial().seed() + ", ";
            double calm = run.tally(Stage.CALM).shareInTime();
            if (calm < HEALTHY_SHARE) {
                caveats.add(which + "only " + Cells.share(calm, 1) + " were in time before the incident.");
            }
            if (run.sendLagMillis() > TOLERABLE_LAG_MILLIS) {
                caveats.add(which + "the generator sent 1% of the requests at least "
                        + Cells.millis(run.sendLagMillis()) + " late.");
            }
            if (!run.survived()) {
                caveats.add(which + "the service's JVM ended before the run did.");
            }
        }
        return caveats;
    }

    private Tally all(Stage stage) {
        return runs.stream().map(run -> run.tally(stage)).reduce(Tally.NONE, Tally::plus);
    }

    private long peak(ToLongFunction<ServiceReading> figure) {
        return runs.stream().mapToLong(run -> run.peak(figure)).reduce(0, Math::max);
    }

    /** Only none is shown as 0%, and only all as 100%. */
    private static String share(long count, Tally of) {
        double share = count / (double) of.requests();
        boolean some = 0 < count && count < of.requests();
        return some ? Cells.share(Math.max(0.001, Math.min(0.999, share)), 1) : Cells.share(share, 0);
    }

    private static String megabytes(long bytes) {
        return Cells.number(bytes / (1024.0 * 1024), 0);
    }
}
