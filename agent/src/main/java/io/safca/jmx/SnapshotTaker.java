package io.safca.jmx;

import com.google.gson.GsonBuilder;
import io.safca.probe.EndpointProbe;
import io.safca.probe.PoolProbe;
import io.safca.probe.Probe;
import io.safca.probe.graph.Resources;
import io.safca.probe.histogram.Buckets;
import io.safca.probe.histogram.Latency;
import io.safca.protocol.Choices;
import io.safca.protocol.Nanos;
import io.safca.protocol.config.Reloader;
import io.safca.protocol.mbean.MBeanAttribute;
import io.safca.protocol.mbean.PoolMXBean;
import io.safca.protocol.state.Snapshot;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Takes snapshots. It calls nothing of the application's, so it answers when that hangs, and it reads the pools themselves, so
 * a paused probe hides nothing.
 */
public final class SnapshotTaker {
    /** Not from SecureRandom, which would fix the JVM's security providers before the application has set them. */
    private static final String RUN = ProcessHandle.current().pid() + "-" + Long.toHexString(System.currentTimeMillis())
            + "-" + Long.toHexString(new SplittableRandom().nextLong());

    private static final Map<String, Method> POOL_ATTRIBUTES = poolAttributes();

    private final AgentComponents agent;
    private final Supplier<Map<String, Double>> cpu = Resources.cpu();

    /** The rank is read once, since it may change during a sort. */
    private record Ranked(String name, PoolProbe probe, long rank) {}

    public SnapshotTaker(AgentComponents agent) {
        this.agent = agent;
    }

    /** For a scrape, which has the buckets in their place. */
    public Snapshot withoutTimes() {
        return take(List.of());
    }

    /** One at a time, however many clients of JMX ask. */
    synchronized String document() {
        return new GsonBuilder().disableHtmlEscaping().create().toJson(take(List.of(Latency.values())));
    }

    double loopStalledSeconds() {
        return (double) agent.catalog().jvm().heartbeat().stalledFor(Nanos.now()) / Nanos.SECOND;
    }

    private Snapshot take(List<Latency> timed) {
        Reloader file = agent.reloader();
        Map<String, Double> resources = new TreeMap<>(cpu.get());
        resources.putAll(Resources.heap());
        Map<String, PoolProbe> all = agent.catalog().probes();
        List<Snapshot.PoolState> pools =
                mostTelling(all).map(each -> pool(each.name, each.probe, timed)).toList();

        return new Snapshot(
                Snapshot.FORMAT,
                RUN,
                Nanos.now(),
                agent.version(),
                agent.reconfigurer().mode().toString(),
                agent.budget().configured(),
                agent.budget().drawn(),
                file == null ? "" : file.problem(),
                loopStalledSeconds(),
                resources,
                figures(agent.catalog().jvm().total(SnapshotTaker::quick), timed),
                pools,
                all.size() - pools.size(),
                agent.rules().rules().stream()
                        .map(rule -> new Snapshot.RuleState(
                                rule.rule().name(), rule.enabled(), rule.firings(), rule.failedActions()))
                        .toList(),
                agent.standing().data(),
                timed.isEmpty()
                        ? List.of()
                        : agent.incidents().all().stream()
                                .limit(Snapshot.MOST_INCIDENTS)
                                .toList());
    }

    /** The pools in trouble, then the others that have work, then those that had some last. */
    private Stream<Ranked> mostTelling(Map<String, PoolProbe> all) {
        return all.entrySet().stream()
                .map(each -> new Ranked(each.getKey(), each.getValue(), rank(each.getValue())))
                .sorted(Comparator.comparingLong(Ranked::rank).reversed().thenComparing(Ranked::name))
                .limit(Snapshot.MOST_POOLS)
                .sorted(Comparator.comparing(Ranked::name));
    }

    private long rank(PoolProbe probe) {
        if (probe.incidents().isOpen()) {
            return Long.MAX_VALUE;
        }
        return switch (probe.assessment().verdict()) {
            case IDLE, UNKNOWN -> probe.usedAt();
            case HEALTHY -> Long.MAX_VALUE - 1;
            case SATURATED, CPU_BOUND, DOWNSTREAM, FAULTY -> Long.MAX_VALUE;
        };
    }

    private Snapshot.PoolState pool(String name, PoolProbe probe, List<Latency> timed) {
        Map<String, Snapshot.BucketCounts> buckets = new TreeMap<>();
        for (Latency latency : Latency.values()) {
            Buckets counted = probe.buckets(latency);
            buckets.put(Choices.label(latency), new Snapshot.BucketCounts(counted.counts(), counted.sumSeconds()));
        }
        return new Snapshot.PoolState(
                name,
                attributes(new PoolBean(name, probe, agent, agent.reconfigurer().effective(probe.pool()))),
                figures(quick(probe), timed),
                (double) probe.pool().meter().oldestWait(Nanos.now()) / Nanos.SECOND,
                buckets,
                probe.endpoints().all().stream().map(EndpointProbe::report).toList());
    }

    private static Probe quick(PoolProbe probe) {
        return PoolProbe.quickView(probe.pool(), probe);
    }

    private static Snapshot.Figures figures(Probe probe, List<Latency> timed) {
        Map<String, String> times = new TreeMap<>();
        for (Latency latency : timed) {
            Histogram recent = probe.histogram(latency);
            if (recent.getTotalCount() > 0) {
                ByteBuffer buffer = ByteBuffer.allocate(recent.getNeededByteBufferCapacity());
                int length = recent.encodeIntoCompressedByteBuffer(buffer);
                times.put(
                        Choices.label(latency),
                        Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length)));
            }
        }
        return new Snapshot.Figures(probe.counts(), probe.gauges(), times);
    }

    private static Map<String, Object> attributes(PoolMXBean pool) {
        Map<String, Object> values = new TreeMap<>();
        try {
            for (Map.Entry<String, Method> attribute : POOL_ATTRIBUTES.entrySet()) {
                values.put(attribute.getKey(), attribute.getValue().invoke(pool));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return values;
    }

    /** From the interface, so that a new attribute reaches a fleet by itself. */
    private static Map<String, Method> poolAttributes() {
        Map<String, Method> getters = new HashMap<>();
        for (Method method : PoolMXBean.class.getDeclaredMethods()) {
            String name = method.getName().replaceFirst("^(get|is)", "");
            if (!name.equals(method.getName())) {
                getters.put(MBeanAttribute.keyOf(name), method);
            }
        }
        return getters;
    }
}
