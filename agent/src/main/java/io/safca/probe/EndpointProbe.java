package io.safca.probe;

import io.safca.endpoint.Admission;
import io.safca.endpoint.Endpoint;
import io.safca.endpoint.EndpointState;
import io.safca.probe.histogram.Latency;
import io.safca.probe.histogram.RecentHistogram;
import io.safca.probe.histogram.TimeAccumulator;
import io.safca.protocol.Nanos;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.EndpointReport;
import io.safca.protocol.state.Gauges;
import io.safca.timing.Timings;
import org.HdrHistogram.Histogram;

/** The probe of one endpoint, in a pool's terms: held requests are its queue, and refused ones its rejections. */
public final class EndpointProbe implements Probe {
    private static final long RATES_EVERY = Nanos.SECOND;

    private final String pool;
    private final Admission admission;
    private final Endpoint endpoint;

    /** Guarded by this. At thousands of requests a second, the times are those of a sample. */
    private final TimeAccumulator times = new TimeAccumulator();

    private long ratesAt;
    private long arrivedBefore;
    private long completedBefore;
    private double arrivalRate;
    private double throughput;

    EndpointProbe(String pool, Admission admission, Endpoint endpoint, long now) {
        this.pool = pool;
        this.admission = admission;
        this.endpoint = endpoint;
        this.ratesAt = now;
    }

    /** Such as {@code http@GET~orders~{id}}: a slash would part the steps of a path of probes. */
    public String id() {
        return EndpointReport.id(pool, endpoint.name());
    }

    /** The loop calls it often. Readers do too, since the loop does not look at an idle pool. */
    synchronized EndpointState update(long now) {
        Timings timings = endpoint.timings();
        if (timings != null) {
            timings.drain().forEach(request -> times.record(request, 1, now));
        }
        EndpointState state = admission.stateOf(endpoint, now);
        if (now - ratesAt >= RATES_EVERY) {
            arrivalRate = Nanos.perSecond(state.arrived() - arrivedBefore, now - ratesAt);
            throughput = Nanos.perSecond(state.completed() - completedBefore, now - ratesAt);
            arrivedBefore = state.arrived();
            completedBefore = state.completed();
            ratesAt = now;
        }
        return state;
    }

    @Override
    public Counts counts() {
        EndpointState state = update(Nanos.now());
        return new Counts(state.arrived(), state.completed(), state.refused(), 0);
    }

    @Override
    public synchronized Gauges gauges() {
        EndpointState state = update(Nanos.now());
        return new Gauges(state.held(), state.running() + state.held(), state.running(), 0, 0, arrivalRate, throughput);
    }

    @Override
    public synchronized void addTo(Histogram total, Latency latency) {
        var unused = update(Nanos.now());
        times.addTo(total, latency, Nanos.now());
    }

    public synchronized EndpointReport report() {
        EndpointState state = update(Nanos.now());
        Histogram response = RecentHistogram.empty();
        times.addTo(response, Latency.RESPONSE, Nanos.now());
        return new EndpointReport(
                pool,
                state.name(),
                state.stalled() ? "STALLED" : state.slow() ? "SLOW" : "NORMAL",
                arrivalRate,
                state.arrived(),
                state.failed(),
                state.late(),
                state.refused(),
                state.running(),
                state.held(),
                state.limit() == EndpointState.NO_LIMIT ? 0 : state.limit(),
                state.fixed(),
                (double) state.calmRun() / Nanos.MILLI,
                response.getValueAtPercentile(50) / 1000.0,
                response.getValueAtPercentile(99) / 1000.0);
    }
}
