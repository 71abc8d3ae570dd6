package io.safca.pool;

import io.safca.model.Counts;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pool's seats, by the executor's own worker object, and the exact count of their tasks. Its monitor is taken as a
 * worker comes or goes, never for a task.
 */
final class Roster {
    private final IdentityHashMap<Object, Seat> seats = new IdentityHashMap<>(4);
    private long threadsCreated;
    private long completedByLeavers;

    /** How many tasks have started and completed, and how many threads there have been. */
    record Totals(long started, long completed, long threadsCreated) {
        Totals plus(Counts more) {
            return new Totals(
                    started + more.submitted(), completed + more.completed(), threadsCreated + more.threadsCreated());
        }
    }

    synchronized boolean add(Object worker, Seat seat) {
        return seats.putIfAbsent(worker, seat) == null;
    }

    synchronized void countThread() {
        threadsCreated++;
    }

    synchronized @Nullable Seat get(Object worker) {
        return seats.get(worker);
    }

    synchronized @Nullable Seat remove(Object worker) {
        Seat seat = seats.remove(worker);
        if (seat != null) {
            completedByLeavers += (seat.phase() + 1) / 2;
        }
        return seat;
    }

    synchronized List<Seat> seats() {
        return new ArrayList<>(seats.values());
    }

    /** The workers whose thread ended without leaving its seat, as after an error in the executor's own code. */
    synchronized List<Object> deadWorkers() {
        List<Object> dead = new ArrayList<>();
        for (Map.Entry<Object, Seat> entry : seats.entrySet()) {
            Thread thread = entry.getValue().thread();
            if (thread != null && ThreadFacts.state(thread) == Thread.State.TERMINATED) {
                dead.add(entry.getKey());
            }
        }
        return dead;
    }

    synchronized Totals totals() {
        long completed = completedByLeavers;
        long running = 0;
        for (Seat seat : seats.values()) {
            long phase = seat.phase();
            completed += phase / 2;
            running += phase & 1;
        }
        return new Totals(completed + running, completed, threadsCreated);
    }
}
