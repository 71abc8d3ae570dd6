package io.safca.benchmarks.incidents.trial;

import java.util.List;

/** What became of some requests. Those that it does not name were late, or were never answered. */
public record Tally(long requests, long inTime, long refused, long failed) {
    public static final Tally NONE = new Tally(0, 0, 0, 0);

    static Tally of(List<Exchange> exchanges) {
        return new Tally(
                exchanges.size(),
                exchanges.stream().filter(Exchange::inTime).count(),
                exchanges.stream().filter(Exchange::refused).count(),
                exchanges.stream().filter(Exchange::failed).count());
    }

    public Tally plus(Tally other) {
        return new Tally(
                requests + other.requests, inTime + other.inTime, refused + other.refused, failed + other.failed);
    }

    /** NaN if there were no requests. */
    public double shareInTime() {
        return inTime / (double) requests;
    }
}
