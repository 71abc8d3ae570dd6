package io.safca.probe.histogram;

import io.safca.model.Sample.Finished;

/** The three times of a task that probes keep histograms of. */
public enum Latency {
    WAIT,
    RUN,
    RESPONSE;

    long of(Finished task) {
        return switch (this) {
            case WAIT -> task.waited();
            case RUN -> task.ran();
            case RESPONSE -> task.waited() + task.ran();
        };
    }
}
