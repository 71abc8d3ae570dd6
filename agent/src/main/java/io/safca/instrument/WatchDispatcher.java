package io.safca.instrument;

import io.safca.bridge.WatchHooks;
import io.safca.instrument.watched.ForkJoinAdapter;
import io.safca.instrument.watched.ForkJoinReplacement;
import io.safca.instrument.watched.PerTaskPools;
import io.safca.pool.JobReports;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.WorkerState;
import io.safca.thread.Privileged;

/** Takes the woven calls of the executors whose tasks are first seen as they start. It throws nothing of its own. {@code Bridge} loads it. */
final class WatchDispatcher extends WatchHooks {
    private final Pools pools;
    private final Adoption adoption;
    private final PerTaskPools perTask;

    WatchDispatcher(Pools pools, Adoption adoption) {
        this.pools = pools;
        this.adoption = adoption;
        this.perTask = new PerTaskPools(pools);
        install(this);
    }

    @Override
    protected void on(int event, Object executor) {
        try {
            switch (event) {
                case CONSTRUCTED -> perTask.adopt(executor, Privileged.get(() -> Origins.ofCaller(executor)));
                case THREAD_STARTS -> {
                    if (!perTask.knows(executor)) {
                        perTask.adopt(executor, Origins.unknown(executor));
                    }
                    perTask.starts(executor);
                }
                case FORK_WORKER_MADE -> made((Thread) executor);
                default -> perTask.ends(executor);
            }
        } catch (Throwable e) {
            // Only a count is lost. The loop takes back the loan of a thread that has ended.
        }
    }

    @Override
    protected void on(int event) {
        try {
            Thread thread = Thread.currentThread();
            WorkerState state = WorkerState.of(thread);
            if (event == FORK_WORKER_RUNS) {
                enrol(thread);
            } else if (state != null) {
                switch (event) {
                    case FORK_BEGINS -> JobReports.beginsOwnTask(state);
                    case FORK_ENDS -> JobReports.endsOwnTask(state);
                    default -> state.pool().lifecycle().gone(thread);
                }
            }
        } catch (Throwable e) {
            // As above.
        }
    }

    @Override
    protected boolean servesLoan(Object ownQueue) {
        WorkerState state;
        try {
            state = WorkerState.of(Thread.currentThread());
            if (state == null || !state.borrowed()) {
                return false;
            }
        } catch (Throwable e) {
            return false;
        }
        ForkJoinReplacement.serve(state, ownQueue);
        return true;
    }

    private void made(Thread thread) {
        Object executor = ForkJoinAdapter.poolOf(thread);
        Pool pool = executor == null ? null : pools.of(executor);
        if (pool != null && pool.adapter() instanceof ForkJoinAdapter adapter) {
            adapter.made(thread, pool.lifecycle());
        }
    }

    private void enrol(Thread thread) {
        Object executor = ForkJoinAdapter.poolOf(thread);
        Pool pool = executor == null ? null : adoption.tryAdopt(executor);
        if (executor != null && pool != null) {
            adoption.name(pool, executor, thread);
            pool.lifecycle().starts(thread, executor);
            pool.adapter().learnContext(thread);
        }
    }
}
