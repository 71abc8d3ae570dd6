package io.safca.policy.evidence;

import io.safca.model.Sample;
import io.safca.protocol.state.Counts;
import java.util.List;

/**
 * Keeps cache hits out of the evidence on whether threads help. They cost a pool next to no time, but come in runs, so with them
 * its completions say more of the order of its queue than of its threads. A task is a hit if it takes under an eighth of the mean,
 * and only in a pool in which such tasks are a large share, but not all.
 */
final class CacheHits {
    private static final int MEMORY = 300;
    private static final double QUICK = 1 / 8.0;

    /** Exponential run times have 12% of such tasks. */
    private static final double LEAST_SHARE = 0.3;

    /** Beyond this, the workload has become quicker. */
    private static final double MOST_SHARE = 0.97;

    private int tasks;
    private double mean;
    private double share;

    /** The part of an arrival that is owed to the next sample. */
    private double arrivals;

    /** The sample as it would be if the hits had never been submitted. */
    Sample without(Sample sample) {
        double threshold = QUICK * mean;
        boolean crowded = sample.running().size() > 1.5 * sample.workers().size();
        for (Sample.Finished task : sample.finished()) {
            if (task.limited()) {
                continue;
            }
            tasks = Math.min(MEMORY, tasks + 1);
            mean += crowded ? 0 : (task.ran() - mean) / tasks; // A large loan may have slowed it.
            share += ((task.ran() < QUICK * mean ? 1 : 0) - share) / tasks;
        }
        if (share < LEAST_SHARE || share > MOST_SHARE) {
            return sample;
        }
        List<Sample.Finished> misses = sample.finished().stream()
                .filter(task -> task.ran() >= threshold)
                .toList();
        arrivals += (1 - share) * sample.counts().submitted();
        long submitted = (long) arrivals;
        arrivals -= submitted;
        Counts counts = new Counts(
                submitted,
                Math.round(sample.weight() * misses.size()),
                sample.counts().rejected(),
                sample.counts().threadsCreated());
        return new Sample(
                sample.now(),
                sample.elapsed(),
                sample.late(),
                counts,
                sample.workers(),
                sample.queue(),
                sample.running(),
                misses,
                sample.cpu(),
                sample.slowEndpoints());
    }
}
