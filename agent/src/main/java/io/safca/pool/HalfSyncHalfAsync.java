package io.safca.pool;

import io.safca.protocol.settings.Architecture;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** HSHA: the executor does as it always did, and borrowed workers leave as their tasks end. */
public final class HalfSyncHalfAsync extends Staffing {
    public HalfSyncHalfAsync(Pool pool, PoolShape shape) {
        super(pool, shape, 0);
    }

    @Override
    protected Architecture architecture() {
        return Architecture.HSHA;
    }

    @Override
    protected Turn turn(WorkerState state) {
        return state.borrowed() ? Turn.LEAVE : Turn.WAIT;
    }

    @Override
    protected @Nullable Source source(int ready) {
        return null;
    }

    @Override
    protected void queued() {}

    @Override
    protected void staff() {}

    @Override
    protected Overflow overflow(BlockingQueue<Runnable> queue, Runnable task) {
        return Overflow.REFUSED;
    }
}
