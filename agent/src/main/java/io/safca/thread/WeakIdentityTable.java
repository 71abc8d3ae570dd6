package io.safca.thread;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A map from weakly held objects, by identity, whose lookup neither locks, allocates nor calls the key. No library map
 * has all of that, and the task path needs it. Chains are immutable, so a reader may race with the
 * writers, who replace them under the table's monitor: it sees a chain from before a change or from after it.
 */
public final class WeakIdentityTable<V> {
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
    private volatile @Nullable Link<V>[] chains = emptyChains(64);
    private int size;

    public @Nullable V get(Object key) {
        Link<V> link = find(key);
        return link == null ? null : link.value;
    }

    public synchronized void put(Object key, V value) {
        expunge();
        Link<V> old = find(key);
        if (++size > chains.length / 2) {
            grow();
        }
        link(chains, new Key(key, collected), value);
        if (old != null) {
            unlink(old.key);
        }
    }

    public synchronized void remove(Object key) {
        Link<V> link = find(key);
        if (link != null) {
            unlink(link.key);
        }
    }

    /** Lets go of the values whose keys have been collected. */
    public synchronized void expunge() {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            unlink((Key) gone);
        }
    }

    private @Nullable Link<V> find(Object key) {
        @Nullable Link<V>[] table = chains;
        Link<V> link = table[System.identityHashCode(key) & (table.length - 1)];
        while (link != null && !link.key.refersTo(key)) {
            link = link.next;
        }
        return link;
    }

    private static <V> void link(@Nullable Link<V>[] table, Key key, V value) {
        int index = key.hash & (table.length - 1);
        table[index] = new Link<>(key, value, table[index]);
    }

    private void unlink(Key key) {
        int index = key.hash & (chains.length - 1);
        chains[index] = without(chains[index], key);
    }

    private @Nullable Link<V> without(@Nullable Link<V> link, Key key) {
        if (link == null) {
            return null;
        }
        if (link.key == key) {
            size--;
            return link.next;
        }
        return new Link<>(link.key, link.value, without(link.next, key));
    }

    private void grow() {
        @Nullable Link<V>[] larger = emptyChains(2 * chains.length);
        for (Link<V> first : chains) {
            for (Link<V> link = first; link != null; link = link.next) {
                link(larger, link.key, link.value);
            }
        }
        chains = larger;
    }

    @SuppressWarnings("unchecked") // An array of a generic type cannot be made any other way.
    private static <V> @Nullable Link<V>[] emptyChains(int length) {
        return (Link<V>[]) new Link<?>[length];
    }

    /** The value is here and not in the key, so that the processor can use it while it still compares the key. */
    private record Link<V>(Key key, V value, @Nullable Link<V> next) {}

    private static final class Key extends WeakReference<Object> {
        final int hash;

        Key(Object key, ReferenceQueue<Object> collected) {
            super(key, collected);
            this.hash = System.identityHashCode(key);
        }
    }
}
