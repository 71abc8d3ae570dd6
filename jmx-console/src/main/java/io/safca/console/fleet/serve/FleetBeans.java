package io.safca.console.fleet.serve;

import static io.safca.protocol.mbean.ManagerAttribute.LAST_SEQUENCE;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.safca.console.fleet.cluster.Cluster;
import io.safca.console.fleet.cluster.ClusterOverview;
import io.safca.console.fleet.cluster.ClusterProbes;
import io.safca.protocol.mbean.MBeanCall;
import io.safca.protocol.mbean.MBeanType;
import io.safca.protocol.mbean.ManagerAttribute;
import io.safca.protocol.mbean.ManagerMXBean;
import io.safca.protocol.mbean.PoolMXBean;
import io.safca.protocol.state.EndpointReport;
import io.safca.protocol.state.Overview;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Keeps an MBean for the Manager, and for each pool, endpoint and probe of the latest cluster. One thread publishes, and any reads. */
public final class FleetBeans {
    private static final String SNAPSHOT =
            MBeanCall.ofManager(ManagerMXBean::snapshot).operation();
    private static final String FIND_PROBE =
            MBeanCall.ofManager(manager -> manager.findProbe("")).operation();
    private static final String EVENTS_SINCE =
            MBeanCall.ofManager(manager -> manager.eventsSince(0)).operation();
    private static final String OVERVIEW =
            MBeanCall.ofManager(manager -> manager.overview("", "")).operation();
    private static final String INCIDENTS =
            MBeanCall.ofManager(ManagerMXBean::incidents).operation();
    private static final String EXPLAIN = MBeanCall.ofPool(PoolMXBean::explain).operation();

    private final long started = System.currentTimeMillis();
    private final MBeanServer server;
    private final FleetEvents events;
    private final Runnable beforeReading;
    private final @Nullable Consumer<String> killSwitch;
    private final BeanType managerType;
    private final BeanType poolType;
    private final BeanType probeType;
    private final BeanType endpointType = new BeanType(MBeanType.ENDPOINT.info());
    private final Map<MBeanType, Set<String>> registered = new EnumMap<>(MBeanType.class);
    private volatile View view;

    /** For a reader that comes as an MBean is dropped. */
    private volatile View before;

    /** The pools and endpoints are by the names of their MBeans. */
    private record View(
            Cluster cluster,
            ClusterProbes probes,
            Map<String, JsonObject> pools,
            Map<String, EndpointReport> endpoints) {
        static View of(Cluster cluster) {
            Map<String, JsonObject> pools = new HashMap<>();
            cluster.pools()
                    .forEach(pool ->
                            pools.put(ClusterProbes.plain(pool.get("name").getAsString()), pool));
            Map<String, EndpointReport> endpoints = new HashMap<>();
            cluster.endpoints()
                    .forEach(each -> endpoints.put(
                            EndpointReport.id(each.pool(), each.route()).replaceAll("[,=:\"*?\\p{Cc}]", "_"), each));
            return new View(cluster, new ClusterProbes(cluster), pools, endpoints);
        }
    }

    /** Publishes the first cluster. Only a peer has a kill switch. */
    public FleetBeans(
            MBeanServer server,
            FleetEvents events,
            Cluster first,
            Runnable beforeReading,
            @Nullable Consumer<String> killSwitch)
            throws JMException {
        this.killSwitch = killSwitch;

        this.server = server;
        this.events = events;
        this.beforeReading = beforeReading;
        this.view = View.of(first);
        this.before = view;
        this.managerType = new BeanType(MBeanType.MANAGER.info()).only(manager(view)::has);
        this.poolType = new BeanType(MBeanType.POOL.info())
                .andTexts("Nodes", "The nodes that answer and have this pool.")
                .andTexts("MissingNodes", "The nodes that do not answer. They are in no figure here.")
                .andTexts("Mixed", "The attributes in which the nodes differ.");
        this.probeType = new BeanType(MBeanType.PROBE.info());
        follow();
        server.registerMBean(managerBean(), new ObjectName(MBeanType.MANAGER.objectName()));
    }

    public void publish(Cluster cluster) throws JMException {
        before = view;
        view = View.of(cluster);
        follow();
    }

    public String snapshot() {
        return read().cluster.document();
    }

    private View read() {
        beforeReading.run();
        return view;
    }

    private void follow() throws JMException {
        events.follow(view.cluster);
        keep(MBeanType.PROBE, view.probes.byId().keySet(), this::probeBean);
        keep(MBeanType.ENDPOINT, view.endpoints.keySet(), this::endpointBean);
        keep(MBeanType.POOL, view.pools.keySet(), this::poolBean);
    }

    private void keep(MBeanType type, Set<String> wanted, Function<String, ViewBean> bean) throws JMException {
        Set<String> have = registered.computeIfAbsent(type, unused -> new HashSet<>());

        for (String name : List.copyOf(have)) {
            if (!wanted.contains(name)) {
                have.remove(name);
                server.unregisterMBean(new ObjectName(type.objectName(name)));
            }
        }
        for (String name : wanted) {
            if (have.add(name)) {
                server.registerMBean(bean.apply(name), new ObjectName(type.objectName(name)));
            }
        }
    }

    private ViewBean managerBean() {
        return new ViewBean(
                managerType,
                () -> manager(read()),
                Map.of(
                        SNAPSHOT,
                        none -> snapshot(),
                        FIND_PROBE,
                        path -> read().probes.find(String.valueOf(path.get(0))),
                        OVERVIEW,
                        this::overview,
                        INCIDENTS,
                        none -> managerType.result(
                                INCIDENTS, new Gson().toJsonTree(read().cluster.incidents())),
                        EVENTS_SINCE,
                        seen -> managerType.result(EVENTS_SINCE, events.since(((Number) seen.get(0)).longValue()))),
                killSwitch == null ? Map.of() : Map.of(ManagerAttribute.MODE.jmxName(), killSwitch));
    }

    private Object overview(List<?> arguments) {
        View now = read();
        Overview overview = new ClusterOverview(now.cluster, now.probes, killSwitch != null)
                .take(started, Objects.toString(arguments.get(0), ""), Objects.toString(arguments.get(1), ""));
        return managerType.result(OVERVIEW, new Gson().toJsonTree(overview));
    }

    private JsonObject manager(View now) {
        JsonObject manager = now.cluster.manager();
        manager.addProperty(LAST_SEQUENCE.key(), events.lastSequence());
        return manager;
    }

    private ViewBean poolBean(String name) {
        Supplier<JsonObject> pool = () -> present(read().pools.get(name), name, before.pools);
        return new ViewBean(
                poolType,
                pool,
                Map.of(
                        EXPLAIN,
                        none -> view.cluster.explain(pool.get().get("name").getAsString())));
    }

    private ViewBean endpointBean(String id) {
        return new ViewBean(
                endpointType,
                () -> new Gson()
                        .toJsonTree(present(read().endpoints.get(id), id, before.endpoints))
                        .getAsJsonObject(),
                Map.of());
    }

    private ViewBean probeBean(String id) {
        return new ViewBean(
                probeType,
                () -> present(read().probes.byId().get(id), id, before.probes.byId())
                        .json(),
                Map.of());
    }

    private static <T> T present(@Nullable T now, String name, Map<String, T> earlier) {
        T found = now != null ? now : earlier.get(name);
        if (found == null) {
            throw new IllegalArgumentException(name + " has gone");
        }
        return found;
    }
}
