package io.safca.policy.evidence;

import io.safca.limit.Baseline;
import io.safca.limit.ConcurrencyLimit;
import io.safca.model.Sample;
import io.safca.protocol.Nanos;

/** What a pool's samples have shown so far, whichever policy it has. Verdicts and {@code auto} both draw on it. */
public final class Evidence {
    private static final long LEAST_DEMAND_MEMORY = 250 * Nanos.MILLI;
    private static final int CLUMP = 5;

    /** Below this share of their capacity, the residents carry the load. */
    private static final double CALM = 0.9;

    public final Baseline baseline = Baseline.ofPool();
    public final CpuUse cpu = new CpuUse();
    public final StuckWorkers stuck = new StuckWorkers(baseline, cpu);
    public final ConcurrencyLimit limit = new ConcurrencyLimit(baseline, ConcurrencyLimit.Pace.EAGER);
    private final TaskStarts starts = new TaskStarts(limit, stuck);

    /** Arrivals a nanosecond. */
    private double arrivalRate;

    public void add(Sample sample) {
        cpu.add(sample);
        stuck.add(sample);
        starts.add(sample, own(sample));
        if (sample.late()) {
            limit.paused();
        }
        limit.review(sample.now(), own(sample), backedUp(sample));
        if (baseline.known() && sample.elapsed() > 0) {
            addArrivals(sample);
        }
    }

    /** The workers that the pool has with no loan. */
    public int own(Sample sample) {
        return Math.max(
                1,
                baseline.known()
                        ? sample.workers().residents()
                        : sample.workers().size());
    }

    /** Follows the start of a burst at once, and all else slowly: the highest of many short samples would read far too high. */
    private void addArrivals(Sample sample) {
        double rate = (double) sample.counts().submitted() / sample.elapsed();
        double keep = Math.exp(-sample.elapsed() / Math.max(LEAST_DEMAND_MEMORY, baseline.mean() / 2));
        double capacity = sample.workers().size() * sample.elapsed() / baseline.cost();
        boolean burst = sample.counts().submitted() >= CLUMP + capacity + 3 * Math.sqrt(capacity);
        boolean begins = burst && demand() < sample.workers().size();
        arrivalRate = begins ? rate : keep * arrivalRate + (1 - keep) * rate;
    }

    /** The threads that the arriving tasks would keep busy at their usual speed. */
    public double demand() {
        return baseline.known() ? arrivalRate * baseline.cost() : 0;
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
