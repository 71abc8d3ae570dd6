package io.safca.pool;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The pools that have called the control loop. It allocates nothing, so a full heap loses no signal. */
public final class SignalQueue {
    /** A stack linked through the signals themselves. */
    private final AtomicReference<@Nullable LoopSignal> raised = new AtomicReference<>();

    /** The loop's: the signals that it has yet to take, linked likewise but with the earliest first. */
    private @Nullable LoopSignal received;

    private volatile @Nullable Thread loop;

    SignalQueue() {}

    void add(LoopSignal signal) {
        do {
            signal.next = raised.get();
        } while (!raised.compareAndSet(signal.next, signal));
        LockSupport.unpark(loop);
    }

    /** Waits for a signal or for {@code nanos}. */
    public void await(long nanos) {
        loop = Thread.currentThread();
        if (received != null) {
            return;
        }
        if (raised.get() == null) {
            LockSupport.parkNanos(this, nanos);
        }
        for (LoopSignal signal = raised.getAndSet(null); signal != null; ) {
            LoopSignal earlier = signal.next;
            signal.next = received;
            received = signal;
            signal = earlier;
        }
    }

    /** The earliest of the pools that {@link #await} found, which may now signal again; null after the last. */
    public @Nullable Pool poll() {
        LoopSignal signal = received;
        if (signal == null) {
            return null;
        }
        received = signal.next;
        signal.next = null;
        signal.queued = 0;
        return signal.pool;
    }
}
