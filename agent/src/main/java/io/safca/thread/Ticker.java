package io.safca.thread;

import io.safca.protocol.Nanos;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A background task that repeats for as long as it is wanted, and holds no thread otherwise. */
public final class Ticker {
    private final LongSupplier tick;
    private final BackgroundTask task = new BackgroundTask(this::repeat);
    private volatile @Nullable Thread thread;

    /** {@code tick} returns how long to wait for the next one, or {@link Nanos#NEVER}. It may be called early. */
    public Ticker(LongSupplier tick) {
        this.tick = tick;
    }

    /** Ticks now, and from then on. */
    public void start() {
        task.request();
        LockSupport.unpark(thread);
    }

    private void repeat() {
        thread = Thread.currentThread();
        for (long wait = safely(); wait != Nanos.NEVER; wait = safely()) {
            Thread.interrupted(); // Some applications interrupt every thread; that would end all parking.
            LockSupport.parkNanos(this, wait);
        }
        thread = null;
    }

    /** A full heap must not end it. */
    private long safely() {
        try {
            return tick.getAsLong();
        } catch (RuntimeException | Error e) {
            return Nanos.SECOND;
        }
    }
}
