package io.safca.demo.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A leak that only a restart cures: once begun, it adds a tenth of its own age to every request. */
final class Ageing {
    private static final int AGE_PER_DELAY = 10;

    private final LongSupplier nanoTime;
    private volatile @Nullable Long began;

    Ageing(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    synchronized void begin() {
        if (began == null) {
            began = nanoTime.getAsLong();
        }
    }

    long delayNanos() {
        Long since = began;
        return since == null ? 0 : (nanoTime.getAsLong() - since) / AGE_PER_DELAY;
    }

    void await() throws InterruptedException {
        NANOSECONDS.sleep(delayNanos());
    }
}
