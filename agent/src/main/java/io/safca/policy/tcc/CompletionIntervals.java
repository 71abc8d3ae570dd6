package io.safca.policy.tcc;

import io.safca.model.Sample.Finished;
import io.safca.policy.evidence.Moments;
import io.safca.protocol.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** TCC's measurement of one thread count: the times between completions, while work was waiting. */
final class CompletionIntervals {
    private static final double DROPPED_SHARE = 0.01;
    private static final double LEAST_VARIATION = 0.5;

    final int threads;

    private final Moments runs = new Moments();
    private final Moments ordinary = new Moments();

    /**
     * Only gaps that are far longer than a task may be dropped. Tasks of equal length finish in waves, and with a hundred
     * threads the largest 1% of all gaps would be the whole of the time.
     */
    private final List<Double> pauses = new ArrayList<>();

    private @Nullable Moments trimmed;

    CompletionIntervals(int threads) {
        this.threads = threads;
    }

    void add(double gap, Finished task) {
        if (runs.count() > 0 && gap > 2 * runs.mean()) {
            pauses.add(gap);
        } else {
            ordinary.add(gap);
            runs.add((double) task.ran());
        }
        trimmed = null;
    }

    long count() {
        return ordinary.count() + pauses.size();
    }

    double mean() {
        return trimmed().mean();
    }

    /** Waves scatter the gaps widely and yet even out, so the mean is no less certain than the run times make it. */
    double deviation() {
        return Math.min(trimmed().deviation(), mean() * Math.max(LEAST_VARIATION, runs.deviation() / runs.mean()));
    }

    double perSecond() {
        return Nanos.SECOND / mean();
    }

    private Moments trimmed() {
        if (trimmed == null) {
            trimmed = ordinary.copy();
            pauses.stream()
                    .sorted(Comparator.reverseOrder())
                    .skip((long) Math.ceil(DROPPED_SHARE * count()))
                    .forEach(trimmed::add);
        }
        return trimmed;
    }
}
