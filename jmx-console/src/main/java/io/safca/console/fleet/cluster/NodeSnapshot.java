package io.safca.console.fleet.cluster;

import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURE;
import static io.safca.protocol.mbean.PoolAttribute.ARCHITECTURES;
import static io.safca.protocol.mbean.PoolAttribute.DOMAINS;
import static io.safca.protocol.mbean.PoolAttribute.KIND;
import static io.safca.protocol.mbean.PoolAttribute.MANAGED;
import static io.safca.protocol.mbean.PoolAttribute.PINNED;
import static io.safca.protocol.mbean.PoolAttribute.POLICY;
import static io.safca.protocol.mbean.PoolAttribute.VERDICT;

import io.safca.protocol.state.EndpointReport;
import io.safca.protocol.state.Incident;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One agent at one moment.
 *
 * @param run the id of that run of its JVM
 * @param taken orders the snapshots of one run
 * @param document as it came, to be passed on
 */
record NodeSnapshot(
        String run,
        long taken,
        String version,
        String mode,
        int budget,
        int borrowedThreads,
        String configProblem,
        Map<String, Double> resources,
        MergeableFigures total,
        Map<String, Pool> pools,
        List<Incident> incidents,
        List<String> drift,
        String document)
        implements SnapshotAnswer {

    /** The attributes are those of its MBean that are no measurements. */
    record Pool(AnswerFields attributes, MergeableFigures figures, List<EndpointReport> endpoints) {
        /** What the views rely on is checked here, so that a bad answer costs one node and not the fleet's report. */
        Pool {
            List.of(KIND.key(), ARCHITECTURE.key(), POLICY.key(), VERDICT.key()).forEach(attributes::text);
            List.of(MANAGED.key(), PINNED.key()).forEach(attributes::flag);
            List.of(ARCHITECTURES.key(), DOMAINS.key()).forEach(attributes::texts);
            PoolMerge.NUMBERS.forEach(attributes::number);
            if (endpoints.stream().anyMatch(each -> each.route() == null || each.state() == null)) {
                throw new IllegalArgumentException("an endpoint has no route or no state");
            }
        }

        String verdict() {
            return attributes.text(VERDICT.key());
        }

        List<String> domains() {
            return attributes.texts(DOMAINS.key());
        }
    }

    static NodeSnapshot read(AnswerFields agent, String document) {
        Map<String, Pool> pools = new TreeMap<>();
        for (AnswerFields pool : agent.objects("pools")) {
            pools.put(
                    pool.text("name"),
                    new Pool(
                            pool.object("attributes"),
                            new MergeableFigures(pool.object("figures")),
                            pool.records("endpoints", EndpointReport.class)));
        }
        AnswerFields given = agent.object("resources");
        Map<String, Double> resources = new HashMap<>();
        given.json()
                .keySet()
                .forEach(name -> resources.put(name, given.number(name).doubleValue()));
        return new NodeSnapshot(
                agent.text("id"),
                agent.number("taken").longValue(),
                agent.text("version"),
                agent.text("mode"),
                agent.number("budget").intValue(),
                agent.number("borrowedThreads").intValue(),
                agent.text("configProblem"),
                resources,
                new MergeableFigures(agent.object("total")),
                pools,
                agent.records("incidents", Incident.class),
                agent.json().has("standing") ? agent.object("standing").texts("drift") : List.of(),
                document);
    }
}
