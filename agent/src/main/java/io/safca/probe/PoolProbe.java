package io.safca.probe;

import io.safca.model.Assessment;
import io.safca.model.IncidentStatus;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.model.Sample.Finished;
import io.safca.pool.Pool;
import io.safca.pool.PoolShape;
import io.safca.pool.WorkerLifecycle;
import io.safca.pool.WorkerState;
import io.safca.probe.histogram.Buckets;
import io.safca.probe.histogram.Latency;
import io.safca.probe.histogram.TimeAccumulator;
import io.safca.probe.host.Heartbeat;
import io.safca.probe.worker.WorkerWatch;
import io.safca.protocol.Nanos;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Gauges;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The basic probe of one pool. The loop takes its samples from the same probe that people read. */
public final class PoolProbe implements Probe {
    private static final int MOST_UNSAMPLED = 4096;

    private final Pool pool;
    private final long interval;
    private final EndpointProbes endpoints;

    /** The loop's. Null while the probe is {@linkplain #shrink shrunk}. */
    private @Nullable WorkerWatch watch;

    private long sampledAt;
    private Counts sampled = Counts.NONE;
    private long intervalBegan;
    private Counts intervalCounts = Counts.NONE;

    /** Guarded by this. */
    private Map<Architecture, TimeAccumulator> tallies = Map.of();

    private List<Finished> unsampled = List.of();
    private @Nullable QueueGauge queueGauge;

    private volatile @Nullable Heartbeat loop;
    private volatile IncidentStatus incidents = IncidentStatus.NONE;
    private volatile long usedAt;
    private volatile int sampledBacklog;
    private volatile double arrivalRate;
    private volatile double throughput;
    private volatile Assessment assessment = Assessment.IDLE;
    private volatile Plan wanted = Plan.HSHA;

    public PoolProbe(Pool pool, long interval) {
        this.pool = pool;
        this.interval = interval;
        this.endpoints = new EndpointProbes(pool);
        this.watch = new WorkerWatch(pool);
        this.sampledAt = pool.adoptedAt();
        this.intervalBegan = sampledAt;
    }

    public Pool pool() {
        return pool;
    }

    public EndpointProbes endpoints() {
        return endpoints;
    }

    void sampledBy(Heartbeat loop) {
        this.loop = loop;
    }

    /** The loop's latest, unless the loop has stalled. */
    public Assessment assessment() {
        Heartbeat heartbeat = loop;
        long stalledFor = heartbeat == null ? 0 : heartbeat.stalledFor(Nanos.now());
        return stalledFor == 0 ? assessment : assessment.stale(stalledFor);
    }

    /** The plan that the pool's policy last asked for, whether or not the pool follows it. */
    public Plan wanted() {
        return wanted;
    }

    public void conclude(Assessment assessment, Plan wanted) {
        this.assessment = assessment;
        this.wanted = wanted;
    }

    /** For the loop alone. It is {@code late} after an earlier pause of the JVM, and also after one in this turn. */
    public Sample sample(int ceiling, boolean late) {
        List<Finished> finished = takeFinished();
        Counts counts = pool.counts();
        List<WorkerState> workers = pool.workers();
        long now = Nanos.now();
        Heartbeat heartbeat = loop;
        boolean paused = heartbeat != null && heartbeat.beat(now);
        long elapsed = Math.max(1, now - sampledAt);
        Counts change = counts.minus(sampled);
        sampledAt = now;
        sampled = counts;
        usedAt = change.submitted() + change.completed() > 0 ? now : usedAt;
        measureRates(counts, now);
        pool.meter().pace(Math.max(change.submitted(), change.completed()), elapsed);
        PoolShape shape = pool.shape();
        WorkerLifecycle lifecycle = pool.lifecycle();
        int residents = Math.max(
                0,
                lifecycle.residents()
                        - (int) workers.stream().filter(WorkerState::setAside).count());
        Sample.SlowEndpoints slow = SlowEndpointSummary.of(pool, now);
        int loan = Math.max(0, lifecycle.loan() - slow.held());
        int standing = pool.standingLoan();
        int asResidents = Math.min(loan, standing);
        Sample.Queue queue = new Sample.Queue(
                pool.meter().sampledBacklog(), shape.capacity(), pool.meter().oldestWait(now));
        sampledBacklog = queue.length();
        WorkerWatch watch = watch(workers, now);
        List<Sample.Running> running =
                watch.running(workers, now, change.completed() > 0, queue.length() > 0 || change.rejected() > 0);
        return new Sample(
                now,
                elapsed,
                late || paused,
                change,
                new Sample.Workers(
                        shape.size() + standing,
                        ceiling,
                        residents + asResidents,
                        loan - asResidents,
                        ownThreads(pool)),
                queue,
                running,
                finished,
                watch.cpu(now),
                slow);
    }

    /** A new watch has its first look at once, or it would count all the CPU time that the workers have ever used. */
    private WorkerWatch watch(List<WorkerState> workers, long now) {
        if (watch == null) {
            watch = new WorkerWatch(pool);
            var unusedRunning = watch.running(workers, now, true, false);
            var unusedCpu = watch.cpu(now);
        }
        return watch;
    }

    /** For the loop. Lets go of what only a pool with work needs, and keeps every count and time. */
    public synchronized void shrink() {
        collect();
        pool.meter().releaseRings(() -> !hasNews());
        tallies.forEach((architecture, tally) -> tally.shrink());
        watch = null;
        intervalCounts = intervalCounts.equals(sampled) ? sampled : intervalCounts;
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

    /** For the loop. Returns whether the pool has had its first. */
    public boolean noteIncidents(IncidentStatus status) {
        boolean first = !hasHadIncident() && status.count() > 0;
        incidents = status;
        return first;
    }

    public IncidentStatus incidents() {
        return incidents;
    }

    public boolean hasHadIncident() {
        return incidents.count() > 0;
    }

    /** When the loop last saw a task come or go. */
    public long usedAt() {
        return usedAt;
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
        if (finished.isEmpty()) {
            return;
        }
        long now = Nanos.now();
        for (Finished task : finished) {
            tally(task.architecture()).record(task, pool.meter().stride(), now);
        }
        if (unsampled.isEmpty()) {
            unsampled = finished;
        } else if (unsampled.size() < MOST_UNSAMPLED) {
            unsampled = new ArrayList<>(unsampled);
            unsampled.addAll(finished);
        }
    }

    private TimeAccumulator tally(Architecture architecture) {
        TimeAccumulator tally = tallies.get(architecture);
        if (tally == null) {
            tally = new TimeAccumulator();
            Map<Architecture, TimeAccumulator> more = new HashMap<>(tallies);
            more.put(architecture, tally);
            tallies = Map.copyOf(more); // Nearly every pool has one, and then this map is the smallest.
        }
        return tally;
    }

    /** The pool has ended; its counts and times stay. */
    public void close() {
        arrivalRate = 0;
        throughput = 0;
        conclude(Assessment.IDLE, Plan.HSHA);
    }

    /** Lets go of times that have left the window. */
    public synchronized void tidy() {
        tallies.forEach((architecture, tally) -> tally.age(Nanos.now()));
    }

    @Override
    public synchronized Counts counts() {
        return tallies.entrySet().stream()
                .map(each -> each.getValue().carried())
                .reduce(pool.counts(), Counts::plus);
    }

    @Override
    public Gauges gauges() {
        int estimate = estimate(pool, sampledBacklog);
        boolean exact = pool.shape().seesArrivals() && !pool.meter().asksQueue();
        return gauges(pool, exact ? estimate : queueGauge().read(estimate), this);
    }

    private synchronized QueueGauge queueGauge() {
        if (queueGauge == null) {
            queueGauge = new QueueGauge(pool);
        }
        return queueGauge;
    }

    /**
     * A pool's measurements with no call into the application, so the length of some queues is only an estimate. A pool that
     * the loop has yet to meet has no probe, and so no rates or times.
     */
    public static Probe quickView(Pool pool, @Nullable PoolProbe probe) {
        return new Probe() {
            @Override
            public Counts counts() {
                return probe == null ? pool.counts() : probe.counts();
            }

            @Override
            public Gauges gauges() {
                return PoolProbe.gauges(pool, estimate(pool, probe == null ? 0 : probe.sampledBacklog), probe);
            }

            @Override
            public void addTo(Histogram total, Latency latency) {
                if (probe != null) {
                    probe.addTo(total, latency);
                }
            }
        };
    }

    private static int ownThreads(Pool pool) {
        Counts unregistered = pool.adapter().unregisteredTasks();
        return (int) (unregistered.submitted() - unregistered.completed());
    }

    private static int estimate(Pool pool, int sampled) {
        return pool.shape().seesArrivals() ? pool.meter().quickBacklog() : sampled;
    }

    private static Gauges gauges(Pool pool, int queueLength, @Nullable PoolProbe probe) {
        List<WorkerState> workers = pool.workers();
        int ownThreads = ownThreads(pool);
        int busy =
                ownThreads + (int) workers.stream().filter(WorkerState::running).count();
        return new Gauges(
                queueLength,
                ownThreads + workers.size(),
                busy,
                Math.min(workers.size(), pool.lifecycle().loan()),
                probe == null ? 0 : probe.assessment.stuck(),
                probe == null ? 0 : probe.arrivalRate,
                probe == null ? 0 : probe.throughput);
    }

    @Override
    public synchronized void addTo(Histogram total, Latency latency) {
        collect();
        tallies.forEach((architecture, tally) -> tally.addTo(total, latency, Nanos.now()));
    }

    public synchronized Buckets buckets(Latency latency) {
        collect();
        Buckets total = new Buckets();
        tallies.forEach((architecture, tally) -> total.add(tally.buckets(latency)));
        return total;
    }

    /** Those that the pool, or an earlier one of its name, has had. */
    public synchronized Set<Architecture> architectures() {
        Set<Architecture> all = EnumSet.copyOf(pool.history().architectures());
        tallies.forEach((architecture, tally) -> all.add(architecture));
        return all;
    }

    /** What happened while the pool had an architecture. Its gauges are the pool's while it has, and otherwise zero. */
    public Probe under(Architecture architecture) {
        return new Probe() {
            @Override
            public Counts counts() {
                synchronized (PoolProbe.this) {
                    return pool.history()
                            .counts()
                            .getOrDefault(architecture, Counts.NONE)
                            .plus(tally(architecture).carried());
                }
            }

            @Override
            public Gauges gauges() {
                return pool.architecture() == architecture ? PoolProbe.this.gauges() : Gauges.NONE;
            }

            @Override
            public void addTo(Histogram total, Latency latency) {
                synchronized (PoolProbe.this) {
                    collect();
                    tally(architecture).addTo(total, latency, Nanos.now());
                }
            }
        };
    }

    /** Hands all that this probe has measured to other tallies, which the caller guards. */
    synchronized void foldInto(Function<Architecture, TimeAccumulator> heirs) {
        collect();
        Map<Architecture, Counts> own = pool.history().counts();
        for (Architecture architecture : architectures()) {
            TimeAccumulator tally = tally(architecture);
            heirs.apply(architecture)
                    .absorb(tally, tally.carried().plus(own.getOrDefault(architecture, Counts.NONE)), Nanos.now());
        }
    }

    synchronized void inherit(PoolProbe ended) {
        ended.foldInto(this::tally);
    }
}
