package io.safca.pool;

import io.safca.pool.architecture.Architectures;
import io.safca.pool.limit.Budget;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Kind;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Pools with no executor behind them, and so no threads or tasks, for tests of what is kept about pools. */
public final class IdlePools {
    public static final int SIZE = 4;

    private static final Map<Class<?>, Object> NOTHING = Map.of(int.class, 0, long.class, 0L, boolean.class, false);

    private final Pools pools;
    private final Map<String, Counts> done = new ConcurrentHashMap<>();

    private final Map<String, Integer> queued = new ConcurrentHashMap<>();
    private final Map<Adapter, AtomicReference<PoolShape>> shapes =
            Collections.synchronizedMap(new IdentityHashMap<>());

    public IdlePools(Consumer<Pool> onNamed) {
        this.pools = new Pools(new Budget(100), new Architectures(), onNamed);
    }

    public Pools all() {
        return pools;
    }

    /** Has tasks end, each after that wait. The pool must be the only one of its stem. */
    public void complete(Pool pool, int tasks, long waitedMillis) {
        done.merge(pool.name().stem(), new Counts(tasks, tasks, 0, 0), Counts::plus);
        for (int i = 0; i < tasks; i++) {
            pool.meter().finished(null, waitedMillis * Nanos.MILLI, Nanos.now(), false, false);
        }
    }

    /** Has its queue tell that length. */
    public void queue(Pool pool, int tasks) {
        queued.put(pool.name().stem(), tasks);
    }

    /** As when the application changes its executor. */
    public void reshape(Pool pool, int size, Kind kind) {
        shapes.get(pool.adapter()).set(new PoolShape(size, size, 10, PoolShape.Reach.ROUTED, kind, "the test says so"));
        pool.reshape();
    }

    public Pool open(String stem) {
        return open(stem, Kind.REQUEST);
    }

    public Pool open(String stem, Kind kind) {
        PoolShape shape = new PoolShape(SIZE, SIZE, 10, PoolShape.Reach.ROUTED, kind, "the test says so");
        var current = new AtomicReference<>(shape);
        Adapter adapter = (Adapter) Proxy.newProxyInstance(
                Adapter.class.getClassLoader(),
                new Class<?>[] {Adapter.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "shape" -> current.get();
                    case "unregisteredTasks" -> done.getOrDefault(stem, Counts.NONE);
                    case "queueIsEmpty" -> true;
                    case "quickQueueLength" -> queued.getOrDefault(stem, 0);
                    default -> NOTHING.get(method.getReturnType());
                });
        shapes.put(adapter, current);
        Pool pool = pools.adopt(new Object(), adapter, shape);
        pools.name(pool, stem, "");
        return pool;
    }
}
