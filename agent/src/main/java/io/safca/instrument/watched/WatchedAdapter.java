package io.safca.instrument.watched;

import io.safca.instrument.adapter.FamilyAdapter;
import io.safca.pool.PoolShape;
import io.safca.pool.WorkerLifecycle;
import io.safca.protocol.state.Kind;
import org.jspecify.annotations.Nullable;

/** An adapter for an executor whose tasks are first seen as they start. Unless a subclass says otherwise, it is never staffed. */
abstract class WatchedAdapter extends FamilyAdapter {
    WatchedAdapter(Object executor) {
        super(executor);
    }

    static PoolShape watchedShape(int size, int capacity, String reason) {
        return new PoolShape(size, size, capacity, PoolShape.Reach.STARTS_ONLY, Kind.NOT_LENDABLE, reason);
    }

    @Override
    public void registerWorkers(Object executor, WorkerLifecycle lifecycle) {}

    @Override
    public final int quickQueueLength() {
        return 0;
    }

    @Override
    public final boolean queueIsEmpty() {
        return queueLength() == 0;
    }

    @Override
    public boolean addWorker(@Nullable Runnable firstTask, boolean core) {
        return false;
    }

    @Override
    public final void wakeIdleWorkers() {}

    @Override
    public final boolean isShutdown() {
        return isGone();
    }
}
