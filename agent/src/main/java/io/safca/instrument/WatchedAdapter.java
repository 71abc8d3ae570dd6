package io.safca.instrument;

import io.safca.model.Kind;
import io.safca.pool.Hiring;
import io.safca.pool.Shape;
import org.jspecify.annotations.Nullable;

/** An adapter for an executor that is measured and never staffed. */
abstract class WatchedAdapter extends FamilyAdapter {
    WatchedAdapter(Object executor) {
        super(executor);
    }

    static Shape watchedShape(int size, int capacity, String reason) {
        return new Shape(size, size, capacity, Shape.Reach.STARTS_ONLY, Kind.NOT_LENDABLE, reason);
    }

    @Override
    void seatWorkers(Object executor, Hiring hiring) {}

    @Override
    public final int quickQueueLength() {
        return 0;
    }

    @Override
    public final boolean queueIsEmpty() {
        return queueLength() == 0;
    }

    @Override
    public final boolean addWorker(@Nullable Runnable firstTask, boolean core) {
        return false;
    }

    @Override
    public final void wakeIdleWorkers() {}

    @Override
    public final boolean isShutdown() {
        return isGone();
    }
}
