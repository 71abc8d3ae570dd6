package io.safca.instrument.watched;

import io.safca.endpoint.Admission;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Pools;
import io.safca.protocol.state.Counts;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A server on virtual threads has no executor to adopt. It gets a pool all the same, whose tasks are the requests at its hook. */
public final class VirtualServers {
    private final Pools pools;
    private final Map<String, Pool> byServer = new ConcurrentHashMap<>();

    public VirtualServers(Pools pools) {
        this.pools = pools;
    }

    public Pool poolOf(String server) {
        Pool pool = byServer.get(server);
        return pool != null ? pool : open(server);
    }

    private synchronized Pool open(String server) {
        Pool pool = byServer.get(server);
        if (pool == null) {
            RequestCounter counter = new RequestCounter(server);
            pool = pools.adopt(counter, counter, counter.shapeOf(counter));
            counter.pool = pool;
            pools.name(pool, server.toLowerCase(Locale.ROOT) + "-virtual", "");
            byServer.put(server, pool);
        }
        return pool;
    }

    private static final class RequestCounter extends WatchedAdapter {
        private final String server;
        volatile @Nullable Pool pool;

        RequestCounter(String server) {
            super(RequestCounter.class);
            this.server = server;
        }

        @Override
        public PoolShape shapeOf(Object executor) {
            return watchedShape(PoolShape.UNLIMITED, 0, server + " runs each request on a virtual thread of its own");
        }

        @Override
        public int queueLength() {
            return 0;
        }

        @Override
        public Counts unregisteredTasks() {
            Pool own = pool;
            Admission admission = own == null ? null : own.requests().admission();
            long left = admission == null ? 0 : admission.left();
            long arrived = admission == null ? 0 : admission.arrived();
            return new Counts(arrived, left, 0, arrived);
        }
    }
}
