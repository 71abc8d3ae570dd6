package io.safca.probe;

import io.safca.model.Nanos;
import io.safca.model.Sample;
import io.safca.model.Sample.Blocked;
import io.safca.pool.Seat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** Follows one pool's workers from sample to sample: how old their tasks are, what they wait for, and their CPU time. */
final class WorkerWatch {
    private static final long STALL = 100 * Nanos.MILLI;
    private static final long OLD = Nanos.SECOND;

    /** A thread's CPU time is read no more often than this, times the pool's threads. */
    private static final long CPU_READING_EVERY = Nanos.MILLI / 5;

    private final Map<Seat, Notes> notes = new HashMap<>(4);
    private long samples;
    private long progressAt;
    private long inspectedAt;
    private long cpuReadAt;

    private static final class Notes {
        long sample;
        long phase;
        long startedAt;
        long cpu;
        Blocked blocked = Blocked.UNKNOWN;
    }

    List<Sample.Running> running(List<Seat> seats, long now, boolean progressed, boolean workWaits) {
        samples++;
        progressAt = progressed ? now : progressAt;
        boolean stalled = workWaits && now - progressAt >= STALL;
        boolean inspect = now - inspectedAt >= (stalled ? STALL : OLD);
        inspectedAt = inspect ? now : inspectedAt;
        List<Sample.Running> running = new ArrayList<>();
        for (Seat seat : seats) {
            Notes noted = note(seat, now);
            if ((noted.phase & 1) == 1) {
                if (inspect
                        && now - noted.startedAt >= (stalled ? STALL : OLD)
                        && noted.blocked != Blocked.ON_OWN_TASK) {
                    noted.blocked = inspect(seat, stalled);
                }
                running.add(new Sample.Running(noted.startedAt, noted.blocked));
            }
        }
        if (notes.size() > seats.size()) {
            notes.values().removeIf(noted -> noted.sample != samples);
        }
        return running;
    }

    /** A task that is not timed is as old as its first sighting. */
    private Notes note(Seat seat, long now) {
        Notes noted = notes.computeIfAbsent(seat, unused -> new Notes());
        noted.sample = samples;
        long phase = seat.phase();
        if (phase != noted.phase) {
            long startedAt = seat.startedAt();
            noted.phase = phase;
            noted.startedAt = startedAt == 0 ? now : Math.min(now, startedAt);
            noted.blocked = Blocked.UNKNOWN;
        }
        return noted;
    }

    private static Blocked inspect(Seat seat, boolean stalled) {
        Thread thread = seat.thread();
        if (thread == null || thread.getState() == Thread.State.RUNNABLE) {
            return Blocked.UNKNOWN;
        }
        if (stalled && seat.hasTaskInQueue() && awaitsResult(thread)) {
            return Blocked.ON_OWN_TASK;
        }
        return Machine.MANAGED ? Locks.inspect(thread) : Blocked.UNKNOWN;
    }

    private static boolean awaitsResult(Thread thread) {
        Object blocker = LockSupport.getBlocker(thread);
        String type = blocker == null ? "" : blocker.getClass().getName();
        return blocker instanceof Future<?>
                || type.startsWith("java.util.concurrent.CountDownLatch")
                || type.startsWith("java.util.concurrent.Phaser");
    }

    /** Call it after {@link #running}. */
    Sample.Cpu cpu(long now) {
        if (!Machine.MANAGED || !CpuClock.works()) {
            return Sample.Cpu.UNKNOWN;
        }
        long used = 0;
        if (now - cpuReadAt >= notes.size() * CPU_READING_EVERY) {
            cpuReadAt = now;
            for (Map.Entry<Seat, Notes> each : notes.entrySet()) {
                Thread thread = each.getKey().thread();
                long cpu = thread == null ? 0 : CpuClock.of(thread);
                used += Math.max(0, cpu - each.getValue().cpu);
                each.getValue().cpu = Math.max(cpu, each.getValue().cpu);
            }
        }
        return CpuClock.sample(used, now);
    }
}
