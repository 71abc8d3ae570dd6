package io.safca.benchmarks.incidents.trial;

import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadPhase;
import io.safca.demo.load.LoadPhase.PhaseKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** All that decides a run. */
public record IncidentTrial(Conditions conditions, IncidentRow row, ServiceContender contender, long seed) {
    /** Names its files. A trial that differs only in the machine or in PostgreSQL's version has the same name. */
    public String name() {
        return "%s_%s_seed%s_jdk%s_%sm_%s-%s-%s-%ss"
                .formatted(
                        row,
                        contender,
                        seed,
                        conditions.platform().feature(),
                        conditions.heapMegabytes(),
                        conditions.warmUpSeconds(),
                        conditions.calmSeconds(),
                        conditions.incidentSeconds(),
                        conditions.recoverySeconds());
    }

    /** Poisson arrivals on each endpoint, in the order in which they are due. Every contender gets the same. */
    List<PlannedRequest> plan() {
        List<Stage> stages = List.of(Stage.values());
        var seeds = new Random(seed);
        var requests = new ArrayList<PlannedRequest>();
        for (ServiceEndpoint endpoint : row.endpoints()) {
            List<LoadPhase> phases = stages.stream()
                    .map(stage -> new LoadPhase(
                            stage == Stage.INCIDENT ? PhaseKind.BURST : PhaseKind.CALM,
                            conditions.lengthOf(stage),
                            row.rate(endpoint, stage)))
                    .toList();
            ArrivalSchedule.poisson(phases, seeds.nextLong())
                    .arrivals()
                    .forEach(arrival ->
                            requests.add(new PlannedRequest(endpoint, stages.get(arrival.phase()), arrival.nanos())));
        }
        requests.sort(Comparator.comparingLong(PlannedRequest::dueNanos));
        return requests;
    }
}
