package io.safca.policy.evidence;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;

/**
 * Whether the workers compute or wait. A thread's state cannot tell, since one in a socket read is RUNNABLE. Nor can its
 * CPU time alone: sixteen computing threads on two cores each look idle most of the time.
 */
public final class CpuUse {
    private static final double MEMORY = Nanos.SECOND / 2.0;
    private static final double COMPUTING_SHARE = 0.5;
    private static final double EXHAUSTED = 0.85;
    private static final double SCARCE = 0.7;

    /** Of one core, or of the quota if that is less: under a small one, even a thread that computes gets little. */
    private static final double QUIET_SHARE = 0.1;

    private Sample.Cpu last = Sample.Cpu.UNKNOWN;
    private double elapsed;
    private double cpu;
    private double busy;
    private long activeAt;

    void add(Sample sample) {
        last = sample.cpu();
        double keep = Math.exp(-sample.elapsed() / MEMORY);
        elapsed = keep * elapsed + sample.elapsed();
        cpu = keep * cpu + last.workerNanos();
        busy *= keep;
        long since = sample.now() - sample.elapsed();
        for (Sample.Running task : sample.running()) {
            busy += sample.now() - Math.max(since, task.startedAt());
        }
        for (Sample.Finished task : sample.finished()) {
            busy += sample.weight() * Math.max(0, task.at() - Math.max(since, task.startedAt()));
        }
        if (last.workerNanos() > QUIET_SHARE * Math.min(1, limit()) * sample.elapsed()) {
            activeAt = sample.now();
        }
    }

    /** CPU time over time in tasks. */
    public double share() {
        return busy == 0 ? 0 : Math.min(1, cpu / busy);
    }

    public double workerCores() {
        return elapsed == 0 ? 0 : cpu / elapsed;
    }

    /** The cores that the JVM may use, which under a quota can be a fraction. */
    public double limit() {
        return last.cores();
    }

    public boolean mostlyWaits() {
        return limit() > 0 && share() < COMPUTING_SHARE;
    }

    /** No CPU is spare, and this pool is a main cause: not a compiler thread that is warming up. */
    public boolean exhausted() {
        return usesOver(EXHAUSTED);
    }

    /** The same, or so nearly that other processes may have the rest. */
    public boolean scarce() {
        return usesOver(SCARCE);
    }

    private boolean usesOver(double share) {
        return limit() > 0 && last.processCores() > share * limit() && workerCores() > limit() / 2.0;
    }

    public boolean bound() {
        return exhausted() || (limit() > 0 && !mostlyWaits());
    }

    /** A generous bound on how many busy workers the cores could feed. */
    public double feedable() {
        double spare = Math.max(0, limit() - workerCores());
        return share() == 0 ? Double.POSITIVE_INFINITY : busy / elapsed + 1.5 * spare / share();
    }

    /** When the workers last used any CPU to speak of. */
    long activeAt() {
        return activeAt;
    }
}
