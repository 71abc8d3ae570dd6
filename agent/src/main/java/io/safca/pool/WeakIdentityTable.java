package io.safca.pool;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A map from weakly held objects, by identity, whose lookup neither locks, allocates nor calls the key. No library map
 * has all of that, and the task path needs it. Chains are immutable; writers replace them under the table's monitor.
 */
public final class WeakIdentityTable<V> {
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
    private volatile AtomicReferenceArray<@Nullable Link<V>> chains = new AtomicReferenceArray<>(64);
    private int size;

    public @Nullable V get(Object key) {
        Entry<V> entry = find(key);
        return entry == null ? null : entry.value;
    }

    public synchronized void put(Object key, V value) {
        expunge();
        Entry<V> old = find(key);
        if (++size > chains.length() / 2) {
            grow();
        }
        link(chains, new Entry<>(key, value, collected));
        if (old != null) {
            unlink(old);
        }
    }

    public synchronized void remove(Object key) {
        Entry<V> entry = find(key);
        if (entry != null) {
            unlink(entry);
        }
    }

    /** Lets go of the values whose keys have been collected. */
    public synchronized void expunge() {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            unlink((Entry<?>) gone);
        }
    }

    private @Nullable Entry<V> find(Object key) {
        AtomicReferenceArray<@Nullable Link<V>> table = chains;
        Link<V> link = table.get(System.identityHashCode(key) & (table.length() - 1));
        while (link != null && !link.entry.refersTo(key)) {
            link = link.next;
        }
        return link == null ? null : link.entry;
    }

    private static <V> void link(AtomicReferenceArray<@Nullable Link<V>> table, Entry<V> entry) {
        int index = entry.hash & (table.length() - 1);
        table.set(index, new Link<>(entry, table.get(index)));
    }

    private void unlink(Entry<?> entry) {
        int index = entry.hash & (chains.length() - 1);
        chains.set(index, without(chains.get(index), entry));
    }

    private @Nullable Link<V> without(@Nullable Link<V> link, Entry<?> entry) {
        if (link == null) {
            return null;
        }
        if (link.entry == entry) {
            size--;
            return link.next;
        }
        return new Link<>(link.entry, without(link.next, entry));
    }

    private void grow() {
        AtomicReferenceArray<@Nullable Link<V>> larger = new AtomicReferenceArray<>(2 * chains.length());
        for (int i = 0; i < chains.length(); i++) {
            for (Link<V> link = chains.get(i); link != null; link = link.next) {
                link(larger, link.entry);
            }
        }
        chains = larger;
    }

    private record Link<V>(Entry<V> entry, @Nullable Link<V> next) {}

    private static final class Entry<V> extends WeakReference<Object> {
        final int hash;
        final V value;

        Entry(Object key, V value, ReferenceQueue<Object> collected) {
            super(key, collected);
            this.hash = System.identityHashCode(key);
            this.value = value;
        }
    }
}
