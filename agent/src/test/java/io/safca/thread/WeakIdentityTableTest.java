package io.safca.thread;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WeakIdentityTableTest {
    private final WeakIdentityTable<Object> table = new WeakIdentityTable<>();

    private static final class Untouchable {
        @Override
        public boolean equals(Object other) {
            throw new AssertionError("the table called its key");
        }

        @Override
        public int hashCode() {
            throw new AssertionError("the table called its key");
        }
    }

    @Test
    void agreesWithAnIdentityMapAndNeverCallsAKey() {
        List<Untouchable> keys = Stream.generate(Untouchable::new).limit(2000).toList();
        IdentityHashMap<Object, Object> expected = new IdentityHashMap<>();
        SplittableRandom random = new SplittableRandom(1);
        for (int step = 0; step < 20_000; step++) {
            Object key = keys.get(random.nextInt(keys.size()));
            assertThat(table.get(key)).isEqualTo(expected.get(key));
            if (random.nextInt(3) == 0) {
                table.remove(key);
                expected.remove(key);
            } else {
                table.put(key, step);
                expected.put(key, step);
            }
        }
    }

    @Test
    void letsGoOfAValueOnceItsKeyIsCollected() {
        WeakReference<Object> value = putWithUnreachableKey();

        await().until(() -> {
            System.gc();
            table.expunge();
            return value.refersTo(null);
        });
    }

    private WeakReference<Object> putWithUnreachableKey() {
        Object value = new Object();
        table.put(new Object(), value);
        return new WeakReference<>(value);
    }

    @Test
    void aReaderFindsItsKeyWhileTheTableGrowsAndShrinks() {
        List<Object> steady = Stream.generate(Object::new).limit(20).toList();
        steady.forEach(key -> table.put(key, "steady"));
        Thread writer = new Thread(() -> {
            List<Object> keys = new ArrayList<>();
            for (int i = 0; i < 20_000; i++) {
                keys.add(new Object());
                table.put(keys.get(i), "passing");
                table.put(steady.get(i % steady.size()), "steady");
            }
            keys.forEach(table::remove);
        });

        writer.start();

        do {
            assertThat(steady.stream().filter(key -> table.get(key) == null)).isEmpty();
        } while (writer.isAlive());
    }
}
