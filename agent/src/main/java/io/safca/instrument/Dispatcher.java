package io.safca.instrument;

import io.safca.bridge.Hooks;
import io.safca.instrument.jdk.ExecutorAdapter;
import io.safca.instrument.jdk.ExecutorInternals;
import io.safca.pool.Pool;
import io.safca.pool.Pools;
import io.safca.pool.Router;
import io.safca.pool.SpareThreads;
import io.safca.pool.WorkerState;
import io.safca.pool.limit.Budget;
import io.safca.thread.WeakIdentityTable;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Takes each woven call to the executor's pool. Nothing that the agent throws gets past this class; an executor that has no
 * pool does exactly what its own code did. {@code Bridge} loads it.
 */
final class Dispatcher extends Hooks {
    /** The compiler folds a hidden class's final fields, so what the task path needs is held directly. */
    private final WeakIdentityTable<Pool> pools;

    private final Pools registry;
    private final Budget budget;
    private final Adoption adoption;

    Dispatcher(Pools pools, Adoption adoption) {
        this.pools = pools.byExecutor();
        this.registry = pools;
        this.budget = pools.budget();
        this.adoption = adoption;
        Router.prepare();
        install(this);
    }

    @Override
    protected void onExecuting(Object task, Object executor) {
        try {
            Pool pool = registry.listenedTo() ? pools.get(executor) : null;
            if (pool != null) {
                pool.submitting(task);
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    @Override
    protected boolean onOffer(BlockingQueue<Runnable> queue, Runnable task, Object executor) {
        Pool pool = null;
        try {
            pool = pools.get(executor);
            if (pool == null || !pool.named()) {
                pool = adoption.tryComplete(executor);
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
        return pool == null ? queue.offer(task) : Router.offer(pool, queue, task);
    }

    @Override
    protected @Nullable Runnable onNext(BlockingQueue<Runnable> queue, long keepAlive, Object executor)
            throws InterruptedException {
        WorkerState state = null;
        try {
            state = WorkerState.current(executor);
            if (state == null && adoption.tryComplete(executor) != null) {
                state = WorkerState.current(executor);
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
        if (state == null) {
            return Router.await(queue, keepAlive);
        }
        Runnable task = Router.next(state, queue, keepAlive);
        if (task != Router.LEAVE) {
            return task;
        }
        return uncountWorker(executor) ? this : null; // Null has the executor ask again.
    }

    private boolean uncountWorker(Object executor) {
        try {
            ExecutorInternals.decrementWorkerCount(executor);
            return true;
        } catch (Throwable e) {
            fault(executor, e);
            return false;
        }
    }

    private void fault(Object executor, Throwable cause) {
        try {
            registry.fault(executor, cause);
        } catch (Throwable again) {
            // There may be no stack left even for that.
        }
    }

    @Override
    protected int onWithLoan(int size, Object executor) {
        try {
            Pool pool = budget.anyLoan() ? pools.get(executor) : null;
            return pool == null ? size : pool.lifecycle().withLoan(size);
        } catch (Throwable e) {
            fault(executor, e);
            return size;
        }
    }

    @Override
    protected int onWorkerLimit(int size, Object executor) {
        try {
            Pool pool = pools.get(executor);
            return pool == null ? size : pool.lifecycle().workerLimit(size);
        } catch (Throwable e) {
            fault(executor, e);
            return size;
        }
    }

    @Override
    protected void onConstructed(Object executor) {
        try {
            adoption.constructed(executor);
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    @Override
    protected void onReshaped(Object executor) {
        try {
            Pool pool = pools.get(executor);
            if (pool != null) {
                pool.spares().release(); // Tomcat resizes its pool to renew the threads of an undeployed application.
                pool.reshape();
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    @Override
    protected void onQueueAsked(Object executor) {
        try {
            Pool pool = pools.get(executor);
            if (pool != null) {
                pool.requests().hazards().queueAsked();
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    @Override
    protected void onNotOffered(Object executor) {
        try {
            Pool pool = pools.get(executor);
            if (pool != null) {
                pool.meter().notOffered();
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    @Override
    protected void onRejecting(@Nullable Object task, Object executor) {
        try {
            Pool pool = pools.get(executor);
            if (pool != null && !forcesRejectedTask(pool, executor)) {
                pool.meter().rejected(task);
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    private static boolean forcesRejectedTask(Pool pool, Object executor) {
        return ((ExecutorAdapter) pool.adapter()).forcesRejectedTask(executor);
    }

    @Override
    protected void onForced(boolean queued, Object executor) {
        try {
            Pool pool = pools.get(executor);
            if (pool != null && queued) {
                Router.forced(pool);
            } else if (pool != null && forcesRejectedTask(pool, executor)) {
                pool.meter().rejected(null);
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    @Override
    protected ThreadFactory onThreadFactory(ThreadFactory own, Object executor) {
        try {
            Pool pool = pools.get(executor);
            return pool == null ? own : pool.lifecycle().threadFactory(own);
        } catch (Throwable e) {
            fault(executor, e);
            return own;
        }
    }

    @Override
    protected void onWorkerMade(Object worker, @Nullable Runnable firstTask, Object executor) {
        try {
            Pool pool = adoption.tryAdopt(executor);
            if (pool != null) {
                Thread thread = ExecutorInternals.threadOf(executor, worker);
                boolean wasNamed = pool.named();
                adoption.name(pool, executor, thread);
                pool.lifecycle().made(worker, thread, firstTask);
                if (!wasNamed && firstTask != null) {
                    pool.submitting(firstTask); // Nobody could listen to a pool with no name.
                }
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    @Override
    protected void onWorkerStarts(Object worker, Object executor) {
        try {
            Pool pool = pools.get(executor);
            if (pool != null) {
                pool.lifecycle().starts(worker, executor);
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    @Override
    protected void onMayLeave(Object executor) {
        try {
            WorkerState state = WorkerState.current(executor);
            if (state != null) {
                state.finish(false);
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    /** The executor always replaces a worker that a task killed. A borrowed one is made to look as if it had left. */
    @Override
    protected boolean onWorkerEnds(boolean abruptly, Object executor) {
        boolean borrowed = false;
        try {
            WorkerState state = WorkerState.current(executor);
            if (state != null) {
                borrowed = state.borrowed();
                state.finish(abruptly);
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
        return abruptly && !(borrowed && uncountWorker(executor));
    }

    @Override
    protected void onWorkerGone(Object worker, Object executor) {
        try {
            Pool pool = pools.get(executor);
            if (pool != null) {
                pool.lifecycle().gone(worker);
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }

    @Override
    protected void onWorkerReturns(Runnable loop, Object executor) {
        SpareThreads.Spare spare = null;
        try {
            spare = SpareThreads.returning(loop, pools.get(executor));
        } catch (Throwable e) {
            fault(executor, e);
        }
        while (spare != null && spare.awaitLoan()) {
            loop.run();
        }
    }

    @Override
    protected void onTerminating(Object executor) {
        try {
            Pool pool = pools.get(executor);
            if (pool != null) {
                pool.end();
            }
        } catch (Throwable e) {
            fault(executor, e);
        }
    }
}
