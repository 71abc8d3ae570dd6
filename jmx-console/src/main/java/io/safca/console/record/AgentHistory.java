package io.safca.console.record;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.ManagerMXBean;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.HistoryPoint;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a running agent remembers, in the form of a recording. */
public final class AgentHistory {
    private AgentHistory() {}

    public static Recording recording(String target, RemoteAgent agent) {
        List<PoolHistory> pools = pools(agent);
        List<RecordedEvent> events = agent.manage(manager -> manager.eventsSince(0)).getAsJsonArray().asList().stream()
                .map(event -> RecordedEvent.of(JsonFields.of(event)))
                .toList();
        long now = System.currentTimeMillis();
        return new Recording(
                target,
                pools.stream()
                        .mapToLong(pool -> pool.samples().get(0).time())
                        .min()
                        .orElse(now),
                pools.stream().mapToLong(pool -> pool.last().time()).max().orElse(now),
                pools,
                events,
                incidents(agent),
                List.of());
    }

    /** Those that have had work and still exist, sorted by name. */
    public static List<PoolHistory> pools(RemoteAgent agent) {
        Set<String> remembered = agent.manage(ManagerMXBean::poolsWithHistory).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .collect(Collectors.toSet());
        List<PoolHistory> pools = new ArrayList<>();
        for (JsonObject pool : agent.pools()) {
            String name = pool.get("name").getAsString();
            List<HistoryPoint> points = remembered.contains(name)
                    ? read(agent.manage(manager -> manager.history(name, 0)), HistoryPoint[].class)
                    : List.of();
            if (!points.isEmpty()) {
                pools.add(new PoolHistory(name, samples(points, RecordedSample.of(0, pool))));
            }
        }
        return pools;
    }

    public static List<Incident> incidents(RemoteAgent agent) {
        return read(agent.manage(ManagerMXBean::incidents), Incident[].class);
    }

    private static <T> List<T> read(JsonElement answer, Class<T[]> type) {
        try {
            return List.of(new Gson().fromJson(answer, type));
        } catch (RuntimeException e) {
            throw new Failure("the agent's history cannot be read: use the console of its version", e);
        }
    }

    /** A sample at the end of each point, and an idle one wherever a point follows none. */
    private static List<RecordedSample> samples(List<HistoryPoint> points, RecordedSample now) {
        List<RecordedSample> samples = new ArrayList<>();
        Counts counts = Counts.NONE;
        long reached = Long.MIN_VALUE;
        for (HistoryPoint point : points) {
            if (point.time() > reached) {
                HistoryPoint idle = new HistoryPoint(
                        point.time(),
                        0,
                        0,
                        0,
                        0,
                        0,
                        0,
                        0,
                        0,
                        0,
                        0,
                        0,
                        point.size(),
                        point.threads() - point.borrowedThreads(),
                        0,
                        0,
                        0,
                        Verdict.IDLE.name(),
                        Architecture.HSHA.name());
                samples.add(sample(idle, counts, now));
            }
            counts = counts.plus(new Counts(point.submitted(), point.completed(), point.rejected(), 0));
            samples.add(sample(point, counts, now));
            reached = point.time() + point.millis();
        }
        return samples;
    }

    /** The history has none of a pool's settings but its size, so the rest are those of {@code now}. */
    private static RecordedSample sample(HistoryPoint point, Counts counts, RecordedSample now) {
        return new RecordedSample(
                point.time() + point.millis(),
                now.kind(),
                point.architecture(),
                point.verdict(),
                now.pinned(),
                point.size(),
                now.ceiling(),
                now.queueCapacity(),
                counts.submitted(),
                counts.completed(),
                counts.rejected(),
                point.threads(),
                point.busyThreads(),
                point.borrowedThreads(),
                point.queueLength(),
                point.peakArrivalRate(),
                point.runMeanMillis(),
                point.runDeviationMillis(),
                point.waitMeanMillis() + point.runMeanMillis(),
                point.responseP99Millis());
    }
}
