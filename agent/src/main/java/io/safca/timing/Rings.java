package io.safca.timing;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * One pool's records of times. They take 9 kB, so a pool that has long been idle gives them up. The task path must not allocate, so as such a
 * pool wakes, it takes one of a few spares that the loop keeps ready.
 */
public record Rings(ArrivalTimes arrivals, Timings timings) {
    private static final AtomicReferenceArray<@Nullable Rings> SPARES = new AtomicReferenceArray<>(16);

    private static volatile boolean lacksSpares;

    public Rings() {
        this(new ArrivalTimes(), new Timings());
    }

    /** Null if more pools have woken at once than there are spares. */
    public static @Nullable Rings takeSpare() {
        for (int i = 0; i < SPARES.length(); i++) {
            Rings spare = SPARES.get(i) == null ? null : SPARES.getAndSet(i, null);
            if (spare != null) {
                lacksSpares = true;
                return spare;
            }
        }
        return null;
    }

    /** There are none until a pool first gives its rings up. */
    public static void keepSpares() {
        lacksSpares = true;
        refillSpares();
    }

    public static void refillSpares() {
        if (lacksSpares) {
            lacksSpares = false;
            try {
                for (int i = 0; i < SPARES.length(); i++) {
                    if (SPARES.get(i) == null) {
                        SPARES.set(i, new Rings());
                    }
                }
            } catch (OutOfMemoryError e) {
                lacksSpares = true;
            }
        }
    }
}
