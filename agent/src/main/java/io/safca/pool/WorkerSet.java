package io.safca.pool;

import io.safca.protocol.state.Counts;
import io.safca.thread.ThreadFacts;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pool's workers, by the executor's own worker object, and the exact count of their tasks. Its monitor is taken as a
 * worker comes or goes, never for a task.
 */
final class WorkerSet {
    private final IdentityHashMap<Object, WorkerState> workers = new IdentityHashMap<>(1);
    private long threadsCreated;
    private long completedByLeavers;

    /** How many tasks have started and completed, and how many threads there have been. */
    record Totals(long started, long completed, long threadsCreated) {
        Totals plus(Counts more) {
            return new Totals(
                    started + more.submitted(), completed + more.completed(), threadsCreated + more.threadsCreated());
        }
    }

    synchronized boolean add(Object worker, WorkerState state) {
        return workers.putIfAbsent(worker, state) == null;
    }

    synchronized void countThread() {
        threadsCreated++;
    }

    synchronized @Nullable WorkerState get(Object worker) {
        return workers.get(worker);
    }

    synchronized @Nullable WorkerState remove(Object worker) {
        WorkerState state = workers.remove(worker);
        if (state != null) {
            completedByLeavers += (state.phase() + 1) / 2;
        }
        return state;
    }

    synchronized List<WorkerState> workers() {
        return new ArrayList<>(workers.values());
    }

    /** The workers whose thread ended without being removed, as after an error in the executor's own code. */
    synchronized List<Object> deadWorkers() {
        List<Object> dead = new ArrayList<>();
        workers.forEach((worker, state) -> {
            Thread thread = state.thread();
            if (thread != null && ThreadFacts.state(thread) == Thread.State.TERMINATED) {
                dead.add(worker);
            }
        });
        return dead;
    }

    synchronized Totals totals() {
        long completed = completedByLeavers;
        long running = 0;
        for (WorkerState state : workers.values()) {
            long phase = state.phase();
            completed += phase / 2;
            running += phase & 1;
        }
        return new Totals(completed + running, completed, threadsCreated);
    }
}
