package io.safca.pool.architecture;

import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.protocol.settings.Architecture;

/** VIRTUAL: as DTC, but a borrowed worker's thread is virtual, and so not made by the pool's thread factory. */
final class VirtualThreadPerTask extends ThreadPerTask {
    VirtualThreadPerTask(Pool pool, PoolShape shape, int extra) {
        super(pool, shape, extra);
    }

    @Override
    protected Architecture architecture() {
        return Architecture.VIRTUAL;
    }

    @Override
    protected boolean virtual() {
        return true;
    }
}
