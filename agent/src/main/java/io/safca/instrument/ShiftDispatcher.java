package io.safca.instrument;

import io.safca.bridge.ShiftHooks;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.Seat;
import io.safca.pool.Shape;
import io.safca.pool.Shifts;
import org.jspecify.annotations.Nullable;

/**
 * Takes the woven calls of Jetty's and jboss-threads' executors to {@link Shifts}. Nothing that the agent throws gets past
 * this class. A worker is known by its thread. {@link Bridge} loads it.
 */
final class ShiftDispatcher extends ShiftHooks {
    private final Pools pools;
    private final Adoption adoption;

    ShiftDispatcher(Pools pools, Adoption adoption) {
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
                boolean housekeeping = Housekeeping.is(job);
                if (housekeeping && ServerPools.isJettyAcceptor(job.getClass().getName())) {
                    pool.source().belongsTo(ServerPools.JETTY);
                }
                Shifts.arriving(pool, job, housekeeping);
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
                Shifts.arrived(pool);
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
                Shifts.refused(pool, job, Housekeeping.is(job));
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
                pool.hiring().made(thread, thread, null);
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
                pool.hiring().gone(thread);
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
                pool.hiring().starts(Thread.currentThread(), executor);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onJobBegins(Runnable job, Object executor) {
        try {
            Seat seat = Seat.current(executor);
            if (seat != null) {
                Shifts.begins(seat, job, Housekeeping.is(job));
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected void onJobEnds(Object executor) {
        try {
            Seat seat = Seat.current(executor);
            if (seat != null) {
                Shifts.ends(seat);
            }
        } catch (Throwable e) {
            pools.fault(executor, e);
        }
    }

    @Override
    protected boolean onOwnTaskBegins() {
        Seat seat = null;
        try {
            seat = Seat.of(Thread.currentThread());
            return seat != null && seat.pool().shape().reach() == Shape.Reach.REPORTED && Shifts.beginsOwnTask(seat);
        } catch (Throwable e) {
            fault(seat, e);
            return false;
        }
    }

    @Override
    protected void onOwnTaskEnds() {
        Seat seat = null;
        try {
            seat = Seat.of(Thread.currentThread());
            if (seat != null) {
                Shifts.endsOwnTask(seat);
            }
        } catch (Throwable e) {
            fault(seat, e);
        }
    }

    private static void fault(@Nullable Seat seat, Throwable cause) {
        if (seat != null) {
            seat.pool().fault(cause);
        }
    }

    @Override
    protected boolean onLeaves(Object executor) {
        try {
            Seat seat = Seat.current(executor);
            return seat != null && Shifts.leaves(seat);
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
            return Seat.current(executor) == null;
        }
    }

    /** The executor also does this on the thread of a submitter, for a worker that could not start. */
    @Override
    protected void onThreadUncounted(Object executor) {
        try {
            Seat seat = Seat.current(executor);
            if (seat != null && !Shifts.inJob(seat)) {
                Shifts.endsOwnTask(seat);
                seat.pool().hiring().gone(Thread.currentThread());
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
