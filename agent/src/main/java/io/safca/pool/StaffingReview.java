package io.safca.pool;

import io.safca.thread.AgentThreads;

/** The control loop's share of staffing a pool. Whatever could block is left to {@link BackgroundStaffing}. */
public final class StaffingReview {
    private final Pool pool;
    private final WorkerSet workers;

    StaffingReview(Pool pool, WorkerSet workers) {
        this.pool = pool;
        this.workers = workers;
    }

    /** Returns surplus loans, and mends whatever the task path could not. */
    public void run(long now) {
        for (Object worker : workers.deadWorkers()) {
            AgentThreads.run(() -> pool.lifecycle().gone(worker));
        }
        if (pool.shape().lendable()) {
            HeapSampler.measure(pool, now);
        }
        pool.staffing().review(now);
        pool.background().requestWithoutAskingQueue();
    }

    /** Whether a worker that was there before the agent may have ended with no word. */
    public boolean hasDeadWorker() {
        return !pool.routed() && !workers.deadWorkers().isEmpty();
    }

    /** For a pool that has work and no worker. */
    public void startResident() {
        pool.background().startResident();
    }

    /** Whether the pool could run with no review: someone is waiting on its queue, and no loan is out. */
    public boolean canBeSuspended() {
        WorkerCounts counts = pool.workerCounts();
        return pool.lifecycle().loan() == 0
                && !pool.background().willWakeWorkers()
                && (!counts.anyParked() || counts.ready() > 0);
    }
}
