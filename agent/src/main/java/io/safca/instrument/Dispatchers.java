package io.safca.instrument;

import io.safca.blind.BlindSpots;
import io.safca.instrument.weave.Bridge;
import io.safca.pool.Pools;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.HashSet;
import java.util.Set;

/** Connects the hooks of each {@link Family} to their dispatcher, once. */
final class Dispatchers {
    private final Pools pools;

    private final Adoption adoption;

    private final Instrumentation instrumentation;
    private final BlindSpots blindSpots;
    private final Set<String> installed = new HashSet<>();

    Dispatchers(Pools pools, Adoption adoption, Instrumentation instrumentation, BlindSpots blindSpots) {
        this.instrumentation = instrumentation;
        this.blindSpots = blindSpots;
        this.pools = pools;
        this.adoption = adoption;
    }

    /** Installs a family's hooks, when its first class is woven. */
    synchronized void install(Family family) throws IOException, ReflectiveOperationException {
        String kind = family.routed() ? "" : family == Family.JETTY || family == Family.JBOSS ? "Job" : "Watch";
        if (installed.contains(kind)) {
            return;
        }
        Class<?> dispatcher = Bridge.define(MethodHandles.lookup(), kind);
        if (kind.equals("Watch")) {
            dispatcher
                    .getDeclaredConstructor(Pools.class, Adoption.class, Instrumentation.class, BlindSpots.class)
                    .newInstance(pools, adoption, instrumentation, blindSpots);
        } else {
            dispatcher.getDeclaredConstructor(Pools.class, Adoption.class).newInstance(pools, adoption);
        }
        installed.add(kind);
    }
}
