package io.safca.policy.evidence;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;

/** What a pool's samples have shown so far, whichever policy it has. Verdicts and {@code auto} both draw on it. */
public final class Evidence {
    private static final long LEAST_DEMAND_MEMORY = 250 * Nanos.MILLI;
    private static final int CLUMP = 5;

    /** Below this share of their capacity, the residents carry the load. */
    private static final double CALM = 0.9;

    public final Baseline baseline = new Baseline();
    public final CpuUse cpu = new CpuUse();
    public final StuckWorkers stuck = new StuckWorkers(baseline, cpu);
    public final OverSizeSlowdown crowding = new OverSizeSlowdown(baseline);
    private final CacheHits hits = new CacheHits();

    /**
     * Tasks that started before this may have been slowed by a large loan, and say nothing of the baseline. A small loan does
     * not count, since leaving out the tasks that overlap one would leave out the long ones.
     */
    private long crowdedUntil;

    /** Arrivals a nanosecond. */
    private double arrivalRate;

    /** Returns the sample as it bears on lending for load. */
    public Sample add(Sample whole) {
        cpu.add(whole);
        stuck.add(whole);
        Sample sample = hits.without(whole);
        int own = baseline.known()
                ? sample.workers().residents()
                : sample.workers().size();
        if (sample.running().size() - stuck.count() > 1.5 * own + 1) {
            crowdedUntil = sample.now();
        }
        for (Sample.Finished task : crowding.add(sample, stuck, Math.max(1, own))) {
            boolean paused = sample.late() && task.ran() < 10 * sample.elapsed();
            if (task.startedAt() > crowdedUntil && !paused && !stuck.included(task)) {
                baseline.add(task);
            }
        }
        if (baseline.known() && sample.elapsed() > 0) {
            addArrivals(sample);
        }
        return sample;
    }

    /** Follows the start of a burst at once, and all else slowly: the highest of many short samples would read far too high. */
    private void addArrivals(Sample sample) {
        double rate = (double) sample.counts().submitted() / sample.elapsed();
        double keep = Math.exp(-sample.elapsed() / Math.max(LEAST_DEMAND_MEMORY, baseline.mean() / 2));
        double capacity = sample.workers().size() * sample.elapsed() / baseline.mean();
        boolean burst = sample.counts().submitted() >= CLUMP + capacity + 3 * Math.sqrt(capacity);
        boolean begins = burst && demand() < sample.workers().size();
        arrivalRate = begins ? rate : keep * arrivalRate + (1 - keep) * rate;
    }

    /** The threads that the arriving tasks would keep busy at their usual speed. */
    public double demand() {
        return baseline.known() ? arrivalRate * baseline.mean() : 0;
    }

    public boolean calm(Sample sample) {
        return baseline.known()
                && demand() + stuck.count() < CALM * sample.workers().residents()
                && !backedUp(sample)
                && stuck.standstill() == 0;
    }

    /** Whether tasks wait for longer than a passing clump explains. */
    public boolean backedUp(Sample sample) {
        double patience = baseline.known() ? Math.max(5.0 * Nanos.MILLI, baseline.mean() / 2) : 100 * Nanos.MILLI;
        Sample.Queue queue = sample.queue();
        return sample.counts().rejected() > 0
                || (queue.length() > 0
                        && (queue.oldestWait() > patience
                                || queue.length() > sample.workers().residents()));
    }
}
