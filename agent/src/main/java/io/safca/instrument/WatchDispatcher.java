package io.safca.instrument;

import io.safca.blind.BlindSpots;
import io.safca.bridge.WatchHooks;
import io.safca.instrument.watched.ForkJoinAdapter;
import io.safca.instrument.watched.ForkJoinReplacement;
import io.safca.instrument.watched.PerTaskPools;
import io.safca.instrument.watched.SpringAsyncTasks;
import io.safca.pool.JobReports;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.WorkerState;
import io.safca.thread.Privileged;
import io.safca.thread.ThreadFacts;
import java.lang.instrument.Instrumentation;

/** Takes the woven calls of the executors whose tasks are first seen as they start. It throws nothing of its own. {@code Bridge} loads it. */
final class WatchDispatcher extends WatchHooks {
    private final Pools pools;
    private final Adoption adoption;
    private final PerTaskPools perTask;
    private final SpringAsyncTasks spring;

    WatchDispatcher(Pools pools, Adoption adoption, Instrumentation instrumentation, BlindSpots blindSpots) {
        this.pools = pools;
        this.adoption = adoption;
        this.perTask = new PerTaskPools(pools);
        this.spring = new SpringAsyncTasks(instrumentation, blindSpots);
        install(this);
    }

    @Override
    protected void on(int event, Object subject) {
        try {
            switch (event) {
                case CONSTRUCTED ->
                    perTask.adopt(
                            subject,
                            Privileged.get(() -> Origins.ofCaller(subject)).site());
                case THREAD_STARTS -> PerTaskPools.starts(perTaskPoolOf(subject));
                case THREAD_ENDS -> {
                    Pool pool =
                            perTask.of(subject); // It may run on a carrier, where an adoption must not wait for a lock.
                    if (pool != null) {
                        PerTaskPools.ends(pool);
                    }
                }
                case VIRTUAL_THREAD_ENDS -> spring.ends((Thread) subject);
                default -> made((Thread) subject);
            }
        } catch (Throwable e) {
            // Only a count is lost. The loop takes back the loan of a thread that has ended.
        }
    }

    private Pool perTaskPoolOf(Object executor) {
        Pool pool = perTask.of(executor);
        return pool != null
                ? pool
                : perTask.adopt(executor, Origins.unknown(executor).site());
    }

    /** Its pool is named for its threads, as the one that it stands in for on platform threads is. */
    @Override
    protected void onAsyncThreadStarts(Thread thread, Object executor) {
        try {
            if (ThreadFacts.isVirtual(thread) && spring.prepare()) {
                Pool pool = perTask.of(executor);
                if (pool == null) {
                    String stem = Naming.ofThread(thread.getName());
                    pool = perTask.adopt(
                            executor,
                            stem != null
                                    ? stem
                                    : Naming.ofSite(executor.getClass().getName(), "<init>"));
                }
                spring.starts(thread, pool);
            }
        } catch (Throwable e) {
            // Only a count is lost.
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
