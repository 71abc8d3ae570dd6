package io.safca.pool;

import io.safca.protocol.Nanos;
import io.safca.thread.BackgroundTask;
import java.util.concurrent.locks.LockSupport;

/**
 * Does for one pool whatever the application could block: it starts threads, which calls the thread factory, and wakes idle workers,
 * which takes the executor's lock. Submitters, workers and the loop only ask for it. It runs once at a time.
 */
final class BackgroundStaffing {
    private final Pool pool;
    private final BackgroundTask task = new BackgroundTask(this::run);

    private volatile boolean wakeDue;
    private volatile boolean residentDue;

    BackgroundStaffing(Pool pool) {
        this.pool = pool;
    }

    /** Idle workers are to ask again what to do, at the next run. */
    void wakeWorkers() {
        wakeDue = true;
    }

    boolean willWakeWorkers() {
        return wakeDue;
    }

    void startResident() {
        residentDue = true;
        task.request();
    }

    /** False if it is needed and no thread can be had for it. Lending then pauses, so that residents serve. */
    boolean request() {
        boolean needed = wakeDue
                || JobReports.idleWorkerShouldLeave(pool)
                || residentDue
                || pool.staffing().source(pool.workerCounts().ready()) != null;
        if (needed && !task.request()) {
            pool.lifecycle().backoff().pause("a thread could not be started");
            return false;
        }
        return true;
    }

    /** For the loop, and for callers that hold the agent's locks: a queue of the application's own may block them. */
    void requestWithoutAskingQueue() {
        if (!pool.meter().asksQueue()) {
            request();
        } else if (wakeDue
                || residentDue
                || pool.lifecycle().loan() > 0
                || !(pool.staffing() instanceof HalfSyncHalfAsync)) {
            task.request();
        }
    }

    /** A borrowed worker that waits on the queue would take one more task, though its loan is no longer safe. */
    void recallIdleWorkers() {
        int tolerated = pool.staffing().mostOnDuty() + (pool.guard().isRecalled() ? 0 : 1);
        if (pool.routed()
                && pool.workerCounts().ready() > 0
                && pool.workerCounts().onDuty() > tolerated
                && !wakeDue) {
            wakeDue = true;
            request();
        }
    }

    /** On its own thread. It keeps the pace of loans, and looks at the heap before each. */
    void awaitNextLoan() {
        if (pool.requests().held() > 0) {
            return; // The hook decides how many run, and the loop keeps the reading of the heap fresh.
        }
        if (pool.lifecycle().loan() < pool.standingLoan()) {
            HeapSampler.measure(pool, Nanos.now());
            return; // An operator has granted these, as if the pool had been built larger.
        }
        LockSupport.parkNanos(this, pool.guard().delay(Nanos.now()));
        HeapSampler.measure(pool, Nanos.now());
        pool.guard().lent(pool.lifecycle().loan() - pool.standingLoan(), Nanos.now());
    }

    private void run() {
        try {
            if (wakeDue || JobReports.idleWorkerShouldLeave(pool)) {
                wakeDue = false;
                pool.adapter().wakeIdleWorkers();
            }
            if (residentDue) {
                residentDue = false;
                WorkerLifecycle lifecycle = pool.lifecycle();
                if (lifecycle.residents() == 0 && lifecycle.canAddResident(1)) {
                    lifecycle.start(new WorkerState(pool, false), null, false);
                }
            }
            pool.staffing().staffInFull();
        } catch (Throwable e) {
            pool.fault(e);
        }
    }
}
