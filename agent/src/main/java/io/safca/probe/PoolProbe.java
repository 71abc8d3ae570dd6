package io.safca.probe;

import io.safca.model.Assessment;
import io.safca.model.Counts;
import io.safca.model.Nanos;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.model.Sample.Finished;
import io.safca.pool.Hiring;
import io.safca.pool.Pool;
import io.safca.pool.Seat;
import io.safca.pool.Shape;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** The basic probe of one pool. The loop takes its samples from the same probe that people read. */
public final class PoolProbe implements Probe {
    private static final int MOST_UNSAMPLED = 4096;

    private final Pool pool;
    private final long interval;

    /** The loop's. */
    private final WorkerWatch workers = new WorkerWatch();

    private long sampledAt;
    private Counts sampled = Counts.NONE;
    private long intervalBegan;
    private Counts intervalCounts = Counts.NONE;

    /** Guarded by this. */
    private final Tally tally = new Tally();

    private List<Finished> unsampled = List.of();

    private volatile double arrivalRate;
    private volatile double throughput;
    private volatile Assessment assessment = Assessment.IDLE;
    private volatile Plan wanted = Plan.HSHA;

    public PoolProbe(Pool pool, long interval) {
        this.pool = pool;
        this.interval = interval;
        this.sampledAt = pool.adoptedAt();
        this.intervalBegan = sampledAt;
    }

    public Pool pool() {
        return pool;
    }

    public Assessment assessment() {
        return assessment;
    }

    /** The plan that the pool's policy last asked for, whether or not the pool follows it. */
    public Plan wanted() {
        return wanted;
    }

    public void conclude(Assessment assessment, Plan wanted) {
        this.assessment = assessment;
        this.wanted = wanted;
    }

    /** For the loop alone. */
    public Sample sample(int ceiling, boolean late) {
        List<Finished> finished = takeFinished();
        Counts counts = pool.counts();
        List<Seat> seats = pool.seats();
        long now = Nanos.now();
        long elapsed = Math.max(1, now - sampledAt);
        Counts change = counts.minus(sampled);
        sampledAt = now;
        sampled = counts;
        measureRates(counts, now);
        pool.meter().pace(Math.max(change.submitted(), change.completed()), elapsed);
        Shape shape = pool.shape();
        Hiring hiring = pool.hiring();
        int setAside = (int) seats.stream().filter(Seat::setAside).count();
        Sample.Queue queue = new Sample.Queue(
                pool.meter().sampledBacklog(), shape.capacity(), pool.meter().oldestWait(now));
        List<Sample.Running> running =
                workers.running(seats, now, change.completed() > 0, queue.length() > 0 || change.rejected() > 0);
        return new Sample(
                now,
                elapsed,
                late,
                change,
                new Sample.Workers(shape.size(), ceiling, Math.max(0, hiring.residents() - setAside), hiring.loan()),
                queue,
                running,
                finished,
                workers.cpu(now));
    }

    private void measureRates(Counts counts, long now) {
        if (now - intervalBegan >= interval) {
            Counts change = counts.minus(intervalCounts);
            arrivalRate = Nanos.perSecond(change.submitted(), now - intervalBegan);
            throughput = Nanos.perSecond(change.completed(), now - intervalBegan);
            intervalBegan = now;
            intervalCounts = counts;
        }
    }

    /** Whether the rates have come down to zero, so that they stay true while the loop looks away. */
    public boolean ratesAreZero() {
        return arrivalRate == 0 && throughput == 0 && intervalCounts.equals(sampled);
    }

    /** Whether a task has come or gone since the last sample. */
    public boolean hasNews() {
        return !pool.counts().equals(sampled);
    }

    private synchronized List<Finished> takeFinished() {
        collect();
        List<Finished> finished = unsampled;
        unsampled = List.of();
        return finished;
    }

    /** Moves the workers' timings into the histograms, and keeps them for the next sample. */
    private void collect() {
        List<Finished> finished = pool.meter().drain();
        tally.record(finished, pool.meter().stride(), Nanos.now());
        if (unsampled.isEmpty()) {
            unsampled = finished;
        } else if (unsampled.size() < MOST_UNSAMPLED) {
            unsampled = new ArrayList<>(unsampled);
            unsampled.addAll(finished);
        }
    }

    /** The pool has ended; its counts and times stay. */
    public void close() {
        arrivalRate = 0;
        throughput = 0;
        conclude(Assessment.IDLE, Plan.HSHA);
    }

    /** Lets go of times that have left the window. */
    public synchronized void tidy() {
        tally.record(List.of(), 0, Nanos.now());
    }

    @Override
    public synchronized Counts counts() {
        return pool.counts().plus(tally.carried());
    }

    @Override
    public Gauges gauges() {
        List<Seat> seats = pool.seats();
        Counts unseated = pool.adapter().unseatedTasks();
        int ownThreads = (int) (unseated.submitted() - unseated.completed());
        int busy = ownThreads + (int) seats.stream().filter(Seat::running).count();
        return new Gauges(
                pool.adapter().queueLength(),
                ownThreads + seats.size(),
                busy,
                Math.min(seats.size(), pool.hiring().loan()),
                assessment.stuck(),
                arrivalRate,
                throughput);
    }

    @Override
    public Histogram histogram(Latency latency) {
        Histogram total = RecentHistogram.empty();
        addTo(total, latency);
        return total;
    }

    synchronized void addTo(Histogram total, Latency latency) {
        collect();
        tally.addTo(total, latency, Nanos.now());
    }

    /** Hands all that this probe has measured to another's tally, which the caller guards. */
    synchronized void foldInto(Tally heir) {
        collect();
        heir.absorb(tally, counts(), Nanos.now());
    }

    synchronized void inherit(PoolProbe ended) {
        ended.foldInto(tally);
    }
}
