package io.safca.policy.simulation;

import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/** A fixed pool that follows HSHA and ELASTIC plans as the router does, with no threads. */
public final class SimulatedPool {
    private final SimulatedClock world;
    private final Downstream downstream;
    private final int size;
    private final int capacity;
    private final ArrayDeque<Task> queue = new ArrayDeque<>();
    private final Set<Task> running = new LinkedHashSet<>();

    private Plan plan = Plan.HSHA;
    private Runnable onLoan = () -> {};
    private Sample.Blocked blocked = Sample.Blocked.UNKNOWN;
    private int borrowed;
    private int mostBorrowed;
    private int fewestSpare;
    private long reviewedAt;

    private Counts total = Counts.NONE;
    private Counts sampled = Counts.NONE;
    private long sampledAt;
    private List<Sample.Finished> finished = new ArrayList<>();

    private static final class Task {
        final long arrival;
        final long run;
        final LongConsumer onEnd;
        long startedAt;

        Task(long arrival, long run, LongConsumer onEnd) {
            this.arrival = arrival;
            this.run = run;
            this.onEnd = onEnd;
        }
    }

    public SimulatedPool(SimulatedClock world, Downstream downstream, int size, int capacity) {
        this.world = world;
        this.downstream = downstream;
        this.size = size;
        this.capacity = capacity;
        this.sampledAt = world.now();
    }

    public int size() {
        return size;
    }

    public int ceiling() {
        return 8 * size;
    }

    public int borrowed() {
        return borrowed;
    }

    public int mostBorrowed() {
        return mostBorrowed;
    }

    public int busy() {
        return running.size();
    }

    public int unfinished() {
        return running.size() + queue.size();
    }

    public Counts counts() {
        return total;
    }

    /** What a look at a worker shows once its task is a second old. */
    public void oldTasksAre(Sample.Blocked how) {
        blocked = how;
    }

    /** {@code onEnd} is given the task's response time, unless it is rejected or never ends. */
    public void submit(long run, LongConsumer onEnd) {
        Task task = new Task(world.now(), run, onEnd);
        total = total.plus(new Counts(1, 0, 0, 0));
        if (queue.size() < capacity) {
            queue.add(task);
            staff();
        } else if (borrowed < extra()) {
            lend();
            start(task);
        } else {
            total = total.plus(new Counts(0, 0, 1, 0));
        }
    }

    void onLoan(Runnable listener) {
        onLoan = listener;
    }

    void follow(Plan next) {
        if (next.architecture() != Architecture.HSHA && next.architecture() != Architecture.ELASTIC) {
            throw new IllegalArgumentException("only HSHA and ELASTIC are simulated");
        }
        plan = next;
        if (world.now() - reviewedAt >= Nanos.SECOND) {
            borrowed -= Math.max(0, Math.min(borrowed, Math.min(fewestSpare, spare())));
            fewestSpare = Integer.MAX_VALUE;
            reviewedAt = world.now();
        }
        staff();
    }

    /** The plan is not cut to the ceiling here, so that a policy that passes it is caught. */
    private int extra() {
        return plan.extra();
    }

    private int slack() {
        return plan.trigger() instanceof Plan.Trigger.Backlog backlog ? backlog.slack() : 0;
    }

    private int spare() {
        return size + borrowed - running.size() - queue.size();
    }

    private void staff() {
        while (!queue.isEmpty() && running.size() < Math.max(1, size + extra())) {
            if (running.size() == size + borrowed) {
                if (queue.size() <= (borrowed == 0 ? slack() : 0)) {
                    break;
                }
                lend();
            }
            start(queue.remove());
        }
        int kept = slack() > 0 ? 0 : Math.max(0, extra());
        borrowed = Math.min(borrowed, Math.max(kept, running.size() - size));
        fewestSpare = Math.min(fewestSpare, spare());
    }

    private void lend() {
        total = total.plus(new Counts(0, 0, 0, 1));
        mostBorrowed = Math.max(mostBorrowed, ++borrowed);
        fewestSpare = 0;
        if (borrowed == 1) {
            onLoan.run();
        }
    }

    private void start(Task task) {
        task.startedAt = world.now();
        running.add(task);
        downstream.call(task.run, failed -> {
            long now = world.now();
            running.remove(task);
            total = total.plus(new Counts(0, 1, 0, 0));
            finished.add(new Sample.Finished(now, task.startedAt - task.arrival, now - task.startedAt, failed));
            staff();
            task.onEnd.accept(now - task.arrival);
        });
    }

    Sample sample(int ceiling) {
        long now = world.now();
        long elapsed = Math.max(1, now - sampledAt);
        double cores = downstream.cores(running.size());
        Sample sample = new Sample(
                now,
                elapsed,
                world.resumedAt() > sampledAt,
                total.minus(sampled),
                new Sample.Workers(size, ceiling, size, borrowed),
                new Sample.Queue(queue.size(), capacity, queue.isEmpty() ? 0 : now - queue.peek().arrival),
                running.stream()
                        .map(task -> new Sample.Running(
                                task.startedAt,
                                now - task.startedAt >= Nanos.SECOND ? blocked : Sample.Blocked.UNKNOWN))
                        .toList(),
                finished,
                new Sample.Cpu(SimulatedClock.CORES, (long) (cores * elapsed), cores));
        sampled = total;
        sampledAt = now;
        finished = new ArrayList<>();
        return sample;
    }
}
