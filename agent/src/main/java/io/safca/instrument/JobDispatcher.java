package io.safca.instrument;

import io.safca.bridge.JobHooks;
import io.safca.instrument.jboss.JbossAdapter;
import io.safca.instrument.jetty.JobClass;
import io.safca.instrument.server.KnownServer;
import io.safca.pool.JobReports;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.Pools;
import io.safca.pool.WorkerState;
import org.jspecify.annotations.Nullable;

/**
 * Takes the woven calls of Jetty's and jboss-threads' executors to {@link JobReports}. Nothing that the agent throws gets past
 * this class. A worker is known by its thread. {@code Bridge} loads it.
 */
final class JobDispatcher extends JobHooks {
    private final Pools pools;
    private final Adoption adoption;

    JobDispatcher(Pools pools, Adoption adoption) {
        this.pools = pools;
        this.adoption = adoption;
        install(this);
    }

    @Override
    protected void onArriving(Object job, Object executor) {
        try {
            Pool pool = pools.of(executor);
            if (pool == null || !pool.named()) {
                pool = adoption.tryComplete(executor);
            }
            if (pool != null) {
                Object housekeeping = JobClass.housekeepingIn(job);
                KnownServer server = housekeeping != null ? KnownServer.byJob(housekeeping) : null;
                if (server != null) {
                    pool.source().belongsTo(server);
                }
                JobReports.arriving(pool, JobClass.submitted((Runnable) job), housekeeping != null);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onArrived(Object executor) {
        try {
            Pool pool = pools.of(executor);
            if (pool != null) {
                JobReports.arrived(pool);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onRefused(Object job, Object executor) {
        try {
            Pool pool = pools.of(executor);
            if (pool != null) {
                JobReports.refused(pool, JobClass.submitted((Runnable) job), JobClass.housekeepingIn(job) != null);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onWorkerMade(Thread thread, Object executor) {
        try {
            Pool pool = adoption.tryAdopt(executor);
            if (pool != null) {
                adoption.name(pool, executor, thread);
                pool.lifecycle().made(thread, thread, null);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onWorkerFailed(Thread thread, Object executor) {
        try {
            Pool pool = pools.of(executor);
            if (pool != null) {
                pool.lifecycle().gone(thread);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onWorkerRuns(Object executor) {
        try {
            Pool pool = pools.of(executor);
            if (pool != null) {
                pool.lifecycle().starts(Thread.currentThread(), executor);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onJobBegins(Runnable job, Object executor) {
        try {
            WorkerState state = WorkerState.current(executor);
            if (state != null) {
                JobReports.begins(state, JobClass.submitted(job), JobClass.housekeepingIn(job) != null);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onJobEnds(Object executor) {
        try {
            WorkerState state = WorkerState.current(executor);
            if (state != null) {
                JobReports.ends(state);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected boolean onOwnTaskBegins() {
        WorkerState state = null;
        try {
            state = WorkerState.of(Thread.currentThread());
            return state != null
                    && state.pool().shape().reach() == PoolShape.Reach.REPORTED
                    && JobReports.beginsOwnTask(state);
        } catch (Throwable e) {
            fault(state, e);
            return false;
        }
    }

    @Override
    protected void onOwnTaskEnds() {
        WorkerState state = null;
        try {
            state = WorkerState.of(Thread.currentThread());
            if (state != null) {
                JobReports.endsOwnTask(state);
            }
        } catch (Throwable e) {
            fault(state, e);
        }
    }

    private static void fault(@Nullable WorkerState state, Throwable cause) {
        if (state != null) {
            state.pool().fault(cause);
        }
    }

    @Override
    protected boolean onLeaves(Object executor) {
        try {
            WorkerState state = WorkerState.current(executor);
            return state != null && !JobReports.inJob(state) && JobReports.leaves(state);
        } catch (Throwable e) {
            pools.fault(executor, e);
            return false;
        }
    }

    @Override
    protected boolean isLeaving(Object executor) {
        try {
            WorkerState state = WorkerState.current(executor);
            return state != null && state.borrowed();
        } catch (Throwable e) {
            pools.fault(executor, e);
            return false;
        }
    }

    /** If the count cannot be given back, the worker stays. */
    @Override
    protected boolean onDeparts(Object executor) {
        try {
            boolean leaves = onLeaves(executor);
            if (leaves) {
                JbossAdapter.depart(executor);
            }
            return leaves;
        } catch (Throwable e) {
            pools.fault(executor, e);
            return WorkerState.current(executor) == null;
        }
    }

    /** The executor also does this on the thread of a submitter, for a worker that could not start. */
    @Override
    protected void onThreadUncounted(Object executor) {
        try {
            WorkerState state = WorkerState.current(executor);
            if (state != null && !JobReports.inJob(state)) {
                JobReports.endsOwnTask(state);
                state.pool().lifecycle().gone(Thread.currentThread());
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onStopped(Object executor) {
        try {
            pools.disown(executor);
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }
}
