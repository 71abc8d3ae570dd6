package io.safca.pool;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** How one pool calls the control loop. To raise it takes no lock and allocates nothing. */
public final class LoopSignal {
    private static final AtomicIntegerFieldUpdater<LoopSignal> QUEUED =
            AtomicIntegerFieldUpdater.newUpdater(LoopSignal.class, "queued");

    final Pool pool;
    private final SignalQueue queue;

    /** 1 while it is in the {@link SignalQueue}, which owns the link. */
    volatile int queued;

    @Nullable
    LoopSignal next;

    /** Whether the loop has stopped sampling the pool until something happens. */
    private volatile boolean suspended;

    /** The loop's own. */
    private boolean claimed;

    LoopSignal(Pool pool, SignalQueue queue) {
        this.pool = pool;
        this.queue = queue;
    }

    void raise() {
        if (pool.named() && queued == 0 && QUEUED.compareAndSet(this, 0, 1)) {
            queue.add(this);
        }
    }

    /** Something has happened in the pool. */
    public void raiseIfSuspended() {
        if (suspended) {
            raise();
        }
    }

    boolean isSuspended() {
        return suspended;
    }

    /** The loop sets this, and then looks once more for work that came just before. */
    public void setSuspended(boolean suspended) {
        if (this.suspended != suspended) {
            this.suspended = suspended;
        }
    }

    /** True once, so that a pool which signals after its end is not taken for a new one. */
    public boolean claim() {
        boolean first = !claimed;
        claimed = true;
        return first;
    }
}
