package io.safca.console.fleet.table;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Texts by key, with one elected peer. It is read from a copy that follows the table, and is written by compare-and-set, so a
 * copy that lags makes a write fail and nothing worse. Whatever cannot be done throws a {@link Failure}.
 */
public abstract class SharedTable implements AutoCloseable {
    final NavigableMap<String, Entry> copy = new ConcurrentSkipListMap<>();
    private volatile Consumer<String> listener = key -> {};

    /** A value, and a revision that rises with each write of its key. */
    public record Entry(String value, long revision) {}

    /**
     * One peer's time as the leader.
     *
     * @param number is higher than that of any earlier term
     * @param key exists for as long as the term lasts
     */
    public record Term(long number, String key) {}

    public final @Nullable Entry get(String key) {
        return copy.get(key);
    }

    public final Map<String, Entry> under(String prefix) {
        return copy.subMap(prefix, prefix + Character.MAX_VALUE);
    }

    /** Hears of each key that has changed in the copy. It must not wait. */
    public final void onChange(Consumer<String> next) {
        listener = next;
    }

    final void changed(String key, @Nullable Entry entry) {
        if (!Objects.equals(entry, entry == null ? copy.remove(key) : copy.put(key, entry))) {
            listener.accept(key);
        }
    }

    /**
     * Sets a key or, with no value, deletes it, unless it has changed. In either case the copy has caught up when this returns.
     * After a failure, the write may or may not have been made.
     *
     * @param seen the entry that it must still be; null for none
     * @param term if given, the write is made only while that lasts, and otherwise throws {@link Deposed}
     */
    public abstract boolean replace(String key, @Nullable Entry seen, @Nullable String value, @Nullable Term term);

    /** Enters this peer among the peers and into the election, for as long as it lives and reaches the table. */
    public abstract void enter(URI peer);

    /** Whether the copy is known to follow the table, so that this peer is still among the peers. */
    public abstract boolean isCurrent();

    /** In the order in which they would be elected, so the leader is first. */
    public abstract List<URI> peers();

    /** Null unless this peer is, as far as it knows, the leader. Only a write under the term proves it. */
    public abstract @Nullable Term term();

    @Override
    public abstract void close();

    /** A write was refused, since its term is over. */
    public static final class Deposed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Deposed() {
            super("this peer is no longer the leader");
        }
    }
}
