package io.safca.incident;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;

/** A pool's arrival rate and run time while it is in no trouble, as moving means. */
final class UsualLoad {
    private static final double MEMORY = 30.0 * Nanos.SECOND;

    private double time;
    private double arrivals;
    private double finished;
    private double ran;

    void add(Sample sample) {
        double kept = Math.exp(-sample.elapsed() / MEMORY);
        time = kept * time + sample.elapsed();
        arrivals = kept * arrivals + sample.counts().submitted();
        if (!sample.finished().isEmpty()) {
            finished = kept * finished + sample.finished().size();
            ran *= kept;
            for (Sample.Finished task : sample.finished()) {
                ran += task.ran();
            }
        }
    }

    /** 0 until the pool has been calm for a second. */
    double arrivalRate() {
        return time < Nanos.SECOND ? 0 : arrivals / time * Nanos.SECOND;
    }

    /** 0 until a task has ended. */
    double runSeconds() {
        return finished == 0 ? 0 : ran / finished / Nanos.SECOND;
    }
}
