package io.safca.probe;

import io.safca.history.History;
import io.safca.model.Sample;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.protocol.script.PoolName;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The pools that operators see, by name. Only the loop changes it.
 *
 * <p>Short-lived pools from one site fold into one name. A name outlives its pool for a few seconds, and the next pool
 * to take it carries on its counts. A pool that got a numbered name, because the plain one was in use, is listed only once
 * it has lasted; if it ends before, it is counted under the plain name.
 */
public final class PoolCatalog {
    private static final long LASTING = 2 * Nanos.SECOND;
    private static final long LINGER = 5 * Nanos.SECOND;

    private final JvmProbe jvm = new JvmProbe();
    private final History history = new History();
    private final Map<String, PoolProbe> listed = new ConcurrentHashMap<>();

    /** Listed pools that have ended, in the order of the instants until which they stay. */
    private final Map<PoolProbe, Long> lingering = new LinkedHashMap<>();

    private volatile @Nullable Runnable onChange;
    private final AtomicLong changes = new AtomicLong();
    private volatile long followed;

    public JvmProbe jvm() {
        return jvm;
    }

    public History history() {
        return history;
    }

    /** Adds a sample to the history of the pool's name, once it is listed. */
    public void record(PoolProbe probe, Sample sample) {
        Pool pool = probe.pool();
        String name = pool.name().toString();
        if (listed.get(name) == probe) {
            history.record(
                    name,
                    pool.shape().kind(),
                    sample,
                    PoolProbe.quickView(pool, probe)::gauges,
                    probe.assessment().verdict(),
                    pool.architecture());
        }
    }

    public @Nullable PoolProbe get(String name) {
        return listed.get(name);
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(listed.keySet());
    }

    public Map<String, PoolProbe> probes() {
        return new HashMap<>(listed);
    }

    public List<Pool> pools() {
        return listed.values().stream().map(PoolProbe::pool).toList();
    }

    /** The listener must not block. It is called again at each sweep until it has said that it {@link #followed}. */
    public void onChange(Runnable listener) {
        onChange = listener;
    }

    /** Differs whenever the names, or their pools' architectures or endpoints, may have changed. */
    public long changes() {
        return changes.get();
    }

    /** The listener has caught up with that many {@link #changes}. */
    public void followed(long count) {
        followed = count;
    }

    /** Returns whether the pool is now listed; if it is too young, ask again later. */
    public boolean list(PoolProbe probe, long now) {
        PoolName name = probe.pool().name();
        PoolProbe holder = listed.get(name.toString());
        boolean tooYoung =
                name.number() > 1 && (probe.pool().ended() || now - probe.pool().adoptedAt() < LASTING);
        if (tooYoung || (holder != null && !holder.pool().ended())) {
            return false;
        }
        if (holder != null) {
            lingering.remove(holder);
            jvm.retire(holder, /* heir= */ probe);
        }
        if (listed.put(name.toString(), probe) == null) {
            changed();
        }
        return true;
    }

    public void ended(PoolProbe probe, long now) {
        PoolName name = probe.pool().name();
        PoolProbe heir = listed.get(name.toString()) == probe ? probe : listed.get(name.stem());
        if (heir != probe) {
            jvm.retire(probe, heir);
        } else {
            history.interrupt(name.toString());
        }
        if (heir != null && (heir == probe || lingering.remove(heir) != null)) {
            lingering.put(heir, now + LINGER);
        }
    }

    /** Drops the names whose time is up, and reminds a listener that has failed, as it may with a full heap. */
    public void sweep(long now) {
        for (Iterator<Map.Entry<PoolProbe, Long>> each = lingering.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<PoolProbe, Long> entry = each.next();
            if (entry.getValue() > now) {
                break;
            }
            each.remove();
            listed.remove(entry.getKey().pool().name().toString());
            jvm.retire(entry.getKey(), null);
            changed();
        }
        if (followed != changes.get()) {
            tellListener();
        }
    }

    /** The loop also calls this when a pool has had a new architecture, or its endpoints have changed. */
    public void changed() {
        changes.incrementAndGet();
        tellListener();
    }

    private void tellListener() {
        Runnable listener = onChange;
        if (listener != null) {
            listener.run();
        }
    }
}
