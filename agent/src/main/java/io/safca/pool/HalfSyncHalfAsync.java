package io.safca.pool;

import io.safca.protocol.settings.Architecture;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** HSHA: the executor does as it always did, and borrowed workers leave as their tasks end. */
final class HalfSyncHalfAsync extends Staffing {
    HalfSyncHalfAsync(Pool pool, PoolShape shape) {
        super(pool, shape, 0);
    }

    @Override
    Architecture architecture() {
        return Architecture.HSHA;
    }

    @Override
    Turn turn(WorkerState state) {
        return state.borrowed() ? Turn.LEAVE : Turn.WAIT;
    }

    @Override
    @Nullable
    Source source(int ready) {
        return null;
    }

    @Override
    void queued() {}

    @Override
    void staff() {}

    @Override
    Overflow overflow(BlockingQueue<Runnable> queue, Runnable task) {
        return Overflow.REFUSED;
    }
}
