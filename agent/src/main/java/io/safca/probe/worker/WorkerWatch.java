package io.safca.probe.worker;

import io.safca.model.Sample;
import io.safca.model.Sample.Blocked;
import io.safca.pool.Pool;
import io.safca.pool.WorkerState;
import io.safca.probe.host.CpuClock;
import io.safca.probe.host.ResourceLimits;
import io.safca.protocol.Nanos;
import io.safca.thread.ThreadFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Follows one pool's workers from sample to sample: how old their tasks are, what they wait for, and their CPU time. */
public final class WorkerWatch {
    private static final long STALL = 100 * Nanos.MILLI;
    private static final long OLD = Nanos.SECOND;

    /** A thread's CPU time is read no more often than this, times the pool's threads. */
    private static final long CPU_READING_EVERY = Nanos.MILLI / 5;

    private final Map<WorkerState, Notes> notes = new HashMap<>(4);
    private final QueueSearch search;
    private boolean anyAwaitsQueue;
    private long samples;
    private long progressAt;
    private long inspectedAt;
    private long cpuReadAt;

    private static final class Notes {
        long sample;
        long phase;
        long startedAt;
        /** Negative until the first reading of a thread that has used some before. */
        long cpu;

        Blocked blocked = Blocked.UNKNOWN;

        /** What it is parked on, while that is a queued task's future. */
        @Nullable
        Object awaited;

        Notes(WorkerState state) {
            cpu = state.hasOldThread() ? -1 : 0;
        }
    }

    public WorkerWatch(Pool pool) {
        this.search = new QueueSearch(pool);
    }

    public List<Sample.Running> running(List<WorkerState> workers, long now, boolean progressed, boolean workWaits) {
        samples++;
        progressAt = progressed ? now : progressAt;
        boolean stalled = workWaits && now - progressAt >= STALL;
        boolean inspect = now - inspectedAt >= (stalled ? STALL : OLD);
        inspectedAt = inspect ? now : inspectedAt;
        List<Sample.Running> running = new ArrayList<>();
        List<Object> unproven = new ArrayList<>(0);
        boolean searches = stalled || (workWaits && anyAwaitsQueue);
        anyAwaitsQueue = false;
        for (WorkerState state : workers) {
            Notes noted = note(state, now);
            Thread thread = state.thread();
            if (state.isHeld()) {
                noted.phase = -1; // It is noted afresh as it starts.
            } else if ((noted.phase & 1) == 1) {
                if (thread != null && (searches || noted.awaited != null)) {
                    boolean endless = ThreadFacts.state(thread) == Thread.State.WAITING;
                    followWait(state, endless ? LockSupport.getBlocker(thread) : null, noted, unproven);
                }
                if (thread != null
                        && noted.awaited == null
                        && inspect
                        && now - noted.startedAt >= (stalled ? STALL : OLD)) {
                    noted.blocked = inspect(thread);
                }
                running.add(new Sample.Running(noted.startedAt, noted.blocked, state.isLimited()));
            }
        }
        search.ask(unproven, now);
        if (notes.size() > workers.size()) {
            notes.values().removeIf(noted -> noted.sample != samples);
        }
        return running;
    }

    /** A task that is not timed is as old as its first sighting. */
    private Notes note(WorkerState state, long now) {
        Notes noted = notes.computeIfAbsent(state, Notes::new);
        noted.sample = samples;
        long phase = state.phase();
        if (phase != noted.phase) {
            long startedAt = state.startedAt();
            noted.phase = phase;
            noted.startedAt = startedAt == 0 ? now : Math.min(now, startedAt);
            noted.blocked = Blocked.UNKNOWN;
            noted.awaited = null;
        }
        return noted;
    }

    /** A wait for a queued task is proven for as long as the worker stays parked on the same thing, with no timeout. */
    private void followWait(WorkerState state, @Nullable Object blocker, Notes noted, List<Object> unproven) {
        if (blocker != null && (blocker == noted.awaited || search.hasFound(blocker))) {
            noted.awaited = blocker;
            noted.blocked = Blocked.ON_OWN_TASK;
            state.awaitsQueuedTask(noted.phase);
            anyAwaitsQueue = true;
            return;
        }
        if (noted.awaited != null) {
            noted.awaited = null;
            noted.blocked = Blocked.UNKNOWN;
            state.awaitsQueuedTask(-1);
        }
        if (blocker != null && QueueSearch.isFuture(blocker)) {
            unproven.add(blocker);
        }
    }

    private static Blocked inspect(Thread thread) {
        return ResourceLimits.MANAGED && ThreadFacts.state(thread) != Thread.State.RUNNABLE
                ? Locks.inspect(thread)
                : Blocked.UNKNOWN;
    }

    /** Call it after {@link #running}. */
    public Sample.Cpu cpu(long now) {
        if (!ResourceLimits.MANAGED || !CpuClock.works()) {
            return Sample.Cpu.UNKNOWN;
        }
        long used = 0;
        if (now - cpuReadAt >= notes.size() * CPU_READING_EVERY) {
            cpuReadAt = now;
            for (Map.Entry<WorkerState, Notes> each : notes.entrySet()) {
                Thread thread = each.getKey().thread();
                long cpu = thread == null ? 0 : CpuClock.of(thread);
                used += each.getValue().cpu < 0 ? 0 : Math.max(0, cpu - each.getValue().cpu);
                each.getValue().cpu = Math.max(cpu, each.getValue().cpu);
            }
        }
        return CpuClock.sample(used, now);
    }
}
